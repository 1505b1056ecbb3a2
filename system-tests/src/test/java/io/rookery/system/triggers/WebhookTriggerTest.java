package io.rookery.system.triggers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.Fault;
import io.rookery.contracts.http.Problem;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Receiver;
import io.rookery.system.support.Reply;
import io.rookery.system.support.Response;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.Unchecked;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WebhookTriggerTest {
    private static final String SECRET = "the sender's secret";
    private static final String FILE = """
            agents: {desk: {}, clerk: {roles: [staff]}}
            triggers:
              orders:
                webhook: {secret: "${secret:INBOUND}"}
                agent: clerk
                roles: [staff]
                input: "%s {value.order.id}"
                results: {mailbox: ann, webhook: {url: "%s", secret: outbound}}
              off: {webhook: {secret: "${secret:INBOUND}"}, enabled: false}
              weak: {webhook: {secret: "${secret:INBOUND}", format: text}, agent: clerk}
            """;
    private static final String ORDER = "{\"order\": {\"id\": \"Ä17\"}}";

    private final Stack stack = Stack.shared();

    @AutoClose
    private final ScriptedModel model = ScriptedModel.answering(call -> Reply.text("Done: " + call.input()));

    @AutoClose
    private final Receiver receiver = new Receiver();

    private final TestProject project = TestProject.create(model, FILE.formatted("Check", receiver.url()));
    private final Triggers triggers = new Triggers(project);

    @Test
    void aDeliveryIsOneRunWhoseResultIsSignedRetriedAndMailed() throws GeneralSecurityException {
        setSecret();
        receiver.answerWith(500);

        String run =
                deliver("orders", "one", ORDER).expect(202).json().path("run").asText();

        triggers.await(
                "orders",
                "the failure to show",
                orders -> orders.results().get(0).undelivered() == 1);
        receiver.answerWith(204);
        List<Receiver.Delivery> tries = receiver.await(2);
        Receiver.Delivery result = tries.get(1);
        assertThat(result.id()).isEqualTo(tries.get(0).id());
        assertThat(result.isSignedWith("outbound".getBytes(UTF_8))).isTrue();
        assertThat(Stream.of("/type", "/data/project", "/data/trigger", "/data/id", "/data/run", "/data/output")
                        .map(path -> result.json().at(path).asText()))
                .containsExactly("trigger.completed", project.name(), "orders", "one", run, "Done: Check Ä17");

        triggers.save("orders", FILE.formatted("Look at {value.customer}", receiver.url()));
        assertThat(deliver("orders", "one", ORDER)
                        .expect(202)
                        .json()
                        .path("run")
                        .asText())
                .isEqualTo(run);
        assertThat(deliver("orders", "one", "{\"order\": {\"id\": 18}}")
                        .problem(409)
                        .code())
                .isEqualTo("idempotency_conflict");
        Await.until(
                "the repeated result to have left",
                () -> stack.query("select 1 from runtime.outbox where payload ->> 'run' = ?", run)
                        .isEmpty());
        assertThat(model.calls()).hasSize(1);
        assertThat(project.admin().get("/usage/calls").ok().json().findValuesAsText("user"))
                .containsExactly("task:kafka");

        triggers.save("orders", FILE.formatted("Check", receiver.url()));
        Api ann = project.user("ann", "staff");
        JsonNode mailbox = ann.get("/mail").ok().json().path("items");
        assertThat(mailbox)
                .singleElement()
                .satisfies(mail -> assertThat(Stream.of("from", "subject", "body", "unread")
                                .map(key -> mail.path(key).asText()))
                        .containsExactly("clerk", "orders completed: one", "Done: Check Ä17", "true"));
        assertThat(project.user("bob").get("/mail").ok().json().path("items")).isEmpty();
        ann.get("/runs/" + run).problem(404);
        ann.post("/mail", Map.of("inReplyTo", mailbox.at("/0/id").asText(), "body", "Thanks"))
                .ok();
        Await.until(
                "the agent's reply", () -> ann.get("/mail").json().path("items").size() == 3);

        project.admin().delete("/personal-data?owner=user:ann").ok();
        Await.until(
                "her mail to be erased",
                () -> stack.query(
                                "select 1 from runtime.mail where id = ?::uuid",
                                mailbox.at("/0/id").asText())
                        .isEmpty());
    }

    @Test
    void whatIsNotSignedOrCannotBeReadStartsNothing() {
        assertThat(triggers.named("orders").problem()).contains("no secret INBOUND");
        Problem unset = deliver("orders", "a", ORDER).problem(403);
        setSecret();
        Instant now = Instant.now();

        assertThat(List.of(
                        post("orders", "a", now, signature("another secret", "a", now, ORDER), ORDER)
                                .problem(403),
                        post("orders", "b", now, signature(SECRET, "a", now, ORDER), ORDER)
                                .problem(403),
                        post("orders", "a", now, signature(SECRET, "a", now, ORDER), ORDER + " ")
                                .problem(403),
                        deliver("unknown", "a", ORDER).problem(403)))
                .containsOnly(unset);
        for (Instant far : List.of(now.minusSeconds(400), now.plusSeconds(400))) {
            assertThat(post("orders", "a", far, signature(SECRET, "a", far, ORDER), ORDER)
                            .problem(403)
                            .code())
                    .isEqualTo("stale_timestamp");
        }
        project.admin().post("/triggers/orders/deliveries", ORDER).problem(400);
        deliver("orders", "huge", "x".repeat(1024 * 1024 + 1)).problem(413);
        assertThat(deliver("off", "a", ORDER).problem(409).code()).isEqualTo("trigger_closed");
        assertThat(deliver("weak", "a", "Hello").problem(403).detail()).contains("role staff");
        deliver("orders", "empty", "").problem(400);
        deliver("orders", "broken", "{").problem(400);
        assertThat(deliver("orders", "partial", "{}").problem(422).detail()).contains("{value.order.id}");

        assertThat(triggers.named("orders").recent())
                .map(firing -> firing.id() + " " + firing.status() + " "
                        + firing.error().code())
                .containsExactly(
                        "partial rejected missing_field",
                        "broken rejected malformed_json",
                        "empty rejected invalid_request");
        assertThat(project.admin().get("/runs").ok().json().path("items")).isEmpty();
    }

    @Test
    void nobodyGivesATriggerARoleThatTheyLackOrATopicThatIsNotListed() {
        Api editor = project.user("eve", "editor");
        ObjectNode file = project.file(FILE.formatted("Changed", receiver.url()));
        editor.put("", file).ok();

        file.withObject("/triggers/weak").putArray("roles").add("staff");
        assertThat(editor.put("", file).problem(403).detail()).contains("triggers.weak.roles", "staff");
        int draft = project.admin()
                .put("?draft=true", file)
                .ok()
                .json()
                .path("revision")
                .asInt();
        editor.post("/revisions/" + draft + "/release", null).problem(403);

        assertThat(project.save(
                                "{agents: {a: {}}, triggers: {t: {kafka: {topic: rookery.commands}, results: {topic: another.out}}}}")
                        .problem(422)
                        .errors())
                .map(Fault::path)
                .containsExactly("triggers.t.kafka.topic", "triggers.t.results.topic");
    }

    @Test
    void aFailedRunIsRetriedWithItsTriggersRolesAndResults() {
        setSecret();
        model.script(call -> Reply.error(400, "Not today"));
        deliver("orders", "one", ORDER).expect(202);
        assertThat(receiver.await(1).get(0).json().path("type").asText()).isEqualTo("trigger.failed");

        model.script(call -> Reply.text("Today"));
        project.admin().post("/backlog/retry", Map.of()).ok();

        JsonNode result = receiver.await(2).get(1).json().path("data");
        assertThat(Stream.of("id", "output").map(key -> result.path(key).asText()))
                .containsExactly("one", "Today");
    }

    private void setSecret() {
        project.admin().put("/secrets/INBOUND", Map.of("value", SECRET)).ok();
    }

    /** As a sender that is changing its secret signs. */
    private Response deliver(String trigger, String id, String body) {
        Instant now = Instant.now();
        return post(
                trigger,
                id,
                now,
                signature("the old secret", id, now, body) + " " + signature(SECRET, id, now, body),
                body);
    }

    private Response post(String trigger, String id, Instant at, String signature, String body) {
        return stack.anonymous()
                .with("webhook-id", id)
                .with("webhook-timestamp", Long.toString(at.getEpochSecond()))
                .with("webhook-signature", signature)
                .post(project.path() + "/triggers/" + trigger + "/deliveries", body);
    }

    private static String signature(String secret, String id, Instant at, String body) {
        return Unchecked.get(() -> {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return "v1,"
                    + Base64.getEncoder()
                            .encodeToString(mac.doFinal((id + "." + at.getEpochSecond() + "." + body).getBytes(UTF_8)));
        });
    }
}
