package io.rookery.system.people;

import static io.rookery.system.people.Office.idOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Receiver;
import io.rookery.system.support.Receiver.Delivery;
import io.rookery.system.support.Tasks;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebhookTest {
    private static final String APPROVAL = "refund: {approval: {by: [staff]}}";
    private static final byte[] KEY = "twenty-four bytes of key".getBytes(UTF_8);
    private static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(KEY);

    @AutoClose
    private final Office office = new Office();

    @AutoClose
    private final Receiver receiver = new Receiver();

    @BeforeEach
    void setTheWebhook() {
        office.project.admin().put("/secrets/HOOK", Map.of("value", SECRET)).ok();
        office.rules(APPROVAL, receiver.section("${secret:HOOK}"));
    }

    @Test
    void aRequestIsAnnouncedSignedAndWithALinkThatItsApproverCanFollow() throws GeneralSecurityException {
        Run waiting = office.say("refund 80");

        Delivery delivery = receiver.await(1).get(0);

        assertThat(delivery.isSignedWith(KEY)).isTrue();
        assertThat(delivery.id()).isEqualTo(idOf(waiting));
        assertThat(Long.parseLong(delivery.headers().get("webhook-timestamp")))
                .isBetween(waiting.createdAt().getEpochSecond(), Instant.now().getEpochSecond());
        assertThat(delivery.path()).isEqualTo("/hook?token=in-the-address");
        assertThat(delivery.json().path("type").asText()).isEqualTo("request.opened");
        JsonNode data = delivery.json().required("data");
        assertThat(Stream.of("project", "kind", "run", "user", "tool")
                        .map(name -> data.path(name).asText()))
                .containsExactly(office.project.name(), "approval", waiting.id().toString(), "ann", "refund");
        assertThat(data.path("by")).hasToString("[\"staff\"]");
        assertThat(delivery.body()).doesNotContain("amount");
        Api link = Api.at(data.path("link").asText());
        link.get("").problem(401);
        assertThat(link.with("Authorization", "Bearer " + office.project.key("sam", "staff"))
                        .get("")
                        .ok()
                        .json()
                        .at("/arguments/amount")
                        .asInt())
                .isEqualTo(80);
        awaitSent(waiting);
    }

    @Test
    void eachRequestIsAnnouncedOnceAndAPlainSecretIsTheKeyItself() throws GeneralSecurityException {
        office.rules(APPROVAL, receiver.section("plain words"));
        Run waiting = office.say("ask twice");
        List<String> requests = waiting.waitingFor().stream()
                .map(open -> open.request().toString())
                .toList();

        office.ann
                .post("/runs/" + waiting.id() + "/answers", Map.of("request", requests.get(0), "text", "A17"))
                .ok();
        awaitSent(waiting);

        assertThat(receiver.deliveries()).map(Delivery::id).hasSize(2).hasSameElementsAs(requests);
        assertThat(receiver.deliveries().get(0).isSignedWith("plain words".getBytes(UTF_8)))
                .isTrue();
    }

    @Test
    void aFailedDeliveryIsRepeatedUnderItsIdAndNoCredentialIsKept() throws GeneralSecurityException {
        receiver.answerWith(500);
        Run waiting = office.say("refund 80");
        awaitFailure(waiting, "HTTP 500");
        String row = column("outbox::text", waiting).get(0);

        receiver.answerWith(204);
        awaitSent(waiting);

        List<Delivery> tries = receiver.await(2);
        assertThat(tries).map(Delivery::id).containsOnly(idOf(waiting));
        assertThat(tries).map(Delivery::body).containsOnly(tries.get(0).body());
        assertThat(tries.get(tries.size() - 1).isSignedWith(KEY)).isTrue();
        assertThat(List.of(row, office.stack.log("agent-runtime")))
                .allSatisfy(text ->
                        assertThat(text).contains("HTTP 500").doesNotContain(SECRET.substring(6), "in-the-address"));
    }

    @Test
    void aRedirectIsNotFollowedAndANewAddressGetsWhatIsWaiting() {
        try (Receiver moved = new Receiver()) {
            receiver.answerBy(response -> response.setStatusCode(303)
                    .putHeader("Location", moved.url())
                    .end());
            Run waiting = office.say("refund 80");
            awaitFailure(waiting, "HTTP 303");
            assertThat(moved.deliveries()).isEmpty();

            office.rules(APPROVAL, moved.section(SECRET));

            assertThat(moved.await(1)).map(Delivery::id).containsExactly(idOf(waiting));
        }
    }

    @Test
    void nothingIsSentUnsignedWhileTheSecretIsUnusable() throws GeneralSecurityException {
        office.rules(APPROVAL, receiver.section("${secret:LATER}"));
        Run waiting = office.say("refund 80");
        awaitFailure(waiting, "no secret LATER");
        office.project
                .admin()
                .put("/secrets/LATER", Map.of("value", "whsec_not base64!"))
                .ok();
        awaitFailure(waiting, "is not base64");
        assertThat(receiver.deliveries()).isEmpty();

        office.project.admin().put("/secrets/LATER", Map.of("value", SECRET)).ok();

        assertThat(receiver.await(1).get(0).isSignedWith(KEY)).isTrue();
    }

    @Test
    void aSilentReceiverHoldsUpNeitherResultsNorOtherProjectsAndIsGivenUpOn() {
        receiver.answerBy(response -> {});
        office.rules(APPROVAL, receiver.section(SECRET) + "\nkafka: {}");
        try (Office other = new Office();
                Receiver prompt = new Receiver();
                Tasks tasks = new Tasks(office.stack, office.project)) {
            other.rules("", prompt.section(SECRET));
            Run waiting = office.say("refund 80");
            receiver.await(1);

            other.say("ask");
            tasks.send(Map.of("id", "t1", "input", "Hello"));
            prompt.await(1);
            tasks.await("t1", "completed");

            assertThat(column("tries", waiting)).containsExactly("0");
            awaitFailure(waiting, "did not answer within 15 s");
            office.rules(APPROVAL);
            awaitSent(waiting);
        }
    }

    @Test
    void anAnswerWithoutEndCountsByItsStatusAndIsHungUpOn() {
        AtomicBoolean hungUp = new AtomicBoolean();
        receiver.answerBy(response -> response.closeHandler(closed -> hungUp.set(true))
                .setChunked(true)
                .write("x".repeat(100_000)));

        awaitSent(office.say("refund 80"));

        Await.until("the connection to be closed", hungUp::get);
        assertThat(receiver.deliveries()).hasSize(1);
    }

    @Test
    void aRowOutOfTriesStaysAsADeadLetterAndCanBeSentAgain() {
        receiver.answerBy(response ->
                response.setStatusCode(429).putHeader("Retry-After", "1800").end());
        Run waiting = office.say("refund 80");
        awaitFailure(waiting, "HTTP 429");
        assertThat(column("due > now() + interval '25 minutes'", waiting)).containsExactly("t");

        office.stack.query("update runtime.outbox set tries = 41, due = now() where key = ?", idOf(waiting));
        awaitDeadLetter(waiting);
        receiver.answerWith(200);
        awaitSent(office.say("ask"));
        assertThat(receiver.deliveries()).hasSize(3);

        office.stack.query("update runtime.outbox set due = now() where key = ?", idOf(waiting));
        awaitSent(waiting);
        assertThat(receiver.deliveries()).hasSize(4);
    }

    @Test
    void aReceiverThatIsGoneLeavesDeadLettersThatAnEditorSendsAgainOrDiscards() {
        receiver.answerWith(410);
        List<Run> runs = List.of(office.say("refund 80"), office.say("refund 81"), office.say("refund 82"));
        runs.forEach(this::awaitDeadLetter);
        assertThat(receiver.deliveries()).hasSize(3);
        Api letters = office.project.user("eve", "editor").under("/dead-letters");
        JsonNode listed = letters.get("").ok().json();
        List<String> ids = listed.findValuesAsText("id");
        receiver.answerWith(204);

        assertThat(listed.findValuesAsText("key"))
                .isEqualTo(runs.stream().map(Office::idOf).toList());
        assertThat(listed.at("/items/0/failure").asText()).contains("410");
        assertThat(listed.toString()).doesNotContain("refund");
        try (Office other = new Office()) {
            other.project
                    .admin()
                    .post("/dead-letters/" + ids.get(0) + "/resend", null)
                    .problem(404);
        }
        letters.delete("/" + ids.get(0)).expect(204);
        letters.post("/" + ids.get(1) + "/resend", null).expect(204);
        awaitSent(runs.get(1));
        letters.post("/" + ids.get(1) + "/resend", null).problem(404);
        assertThat(letters.post("/resend", null).ok().json()).hasToString("{\"letters\":1}");
        awaitSent(runs.get(2));

        assertThat(receiver.deliveries().subList(3, receiver.deliveries().size()))
                .map(Receiver.Delivery::id)
                .containsExactly(Office.idOf(runs.get(1)), Office.idOf(runs.get(2)));
        assertThat(letters.get("").json().required("items")).isEmpty();
    }

    private void awaitSent(Run run) {
        Await.value("the outbox to be empty", () -> column("failure", run), List::isEmpty);
    }

    private void awaitFailure(Run run, String reason) {
        Await.value("a try to fail", () -> column("failure", run).get(0), failure -> failure.contains(reason));
    }

    private void awaitDeadLetter(Run run) {
        Await.value("a dead letter", () -> column("due is null", run), List.of("t")::equals);
    }

    private List<String> column(String expression, Run run) {
        return office.stack.query(
                "select " + expression + " from runtime.outbox where payload ->> 'run' = ?",
                run.id().toString());
    }
}
