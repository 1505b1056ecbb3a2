package io.rookery.system.people;

import static io.rookery.system.people.Office.approve;
import static io.rookery.system.people.Office.idOf;
import static io.rookery.system.people.Office.requestOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.system.launcher.Backups;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Receiver;
import io.rookery.system.support.Response;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What waits for a person outlasts the processes, and the loss of all their data but a backup. Each test leaves them all running. */
public abstract class WaitingThroughFailures {
    public static final String PUBLIC_URL = "https://agents.example.com/rookery/";

    private final Stack stack;

    @AutoClose
    private final Office office;

    protected WaitingThroughFailures(Stack stack) {
        this.stack = stack;
        office = new Office(stack);
    }

    @Test
    void aBackupRestoredBesideAnEmptyKafkaHoldsItsRunsAndKeepsRequestsTimeOutsAndWebhooks() throws IOException {
        Backups backups = new Backups(stack);
        try (Receiver receiver = new Receiver()) {
            receiver.answerWith(503);
            office.project
                    .admin()
                    .put("/secrets/HOOK", Map.of("value", "a shared secret"))
                    .ok();
            office.rules("refund: {approval: required}", receiver.section("${secret:HOOK}"));
            Run approvedLater = office.say("refund 5");
            Run overdue = office.say("refund 6");
            Run doneSince = office.say("refund 7");
            Run inFlight = office.ann
                    .with("Prefer", "respond-async")
                    .post("/runs", Map.of("input", "transfer"))
                    .as(Run.class);
            office.gate.awaitArrivals(1);
            receiver.await(1);

            backups.take();
            office.gate.open();
            office.awaitOutput(inFlight);
            approve(office.ann, doneSince).ok();
            Run undone = office.say("refund 8");
            String report = backups.loseEverythingAndRestore();
            int refused = receiver.deliveries().size();
            receiver.answerWith(204);
            stack.start();

            assertThat(report).contains("WARNING: all that happened after that is undone", "Unfinished runs held: 4.");
            office.ann.get("/runs/" + undone.id()).problem(404);
            assertThat(backups.heldRuns())
                    .containsExactly(approvedLater.id(), overdue.id(), doneSince.id(), inFlight.id());
            office.letExpire(overdue);
            Stream.of(approvedLater, doneSince)
                    .forEach(run -> approve(office.ann.with("Prefer", "respond-async"), run)
                            .expect(202));
            Await.until(
                    "the time-out to be noticed",
                    () -> Office.waitingFor(office.ann).isEmpty());
            office.say("refund 9");
            assertThat(office.crm.calls())
                    .as("the calls from before the restore")
                    .hasSize(2);
            assertThat(office.read(overdue).status()).isEqualTo(RunStatus.WAITING);

            assertThat(backups.decide("cancel", Map.of("runs", List.of(doneSince.id()))))
                    .hasToString("{\"runs\":1,\"remaining\":3}");
            assertThat(backups.decide("resume", Map.of("all", true))).hasToString("{\"runs\":3,\"remaining\":0}");

            assertThat(office.awaitOutput(overdue)).contains("Nobody approved this call in time");
            assertThat(office.awaitOutput(approvedLater)).isEqualTo("Refunded 5");
            assertThat(office.awaitOutput(inFlight)).contains("may or may not");
            assertThat(office.read(doneSince).status()).isEqualTo(RunStatus.CANCELLED);
            assertThat(office.crm.calls()).hasSize(3);
            String requests = "https://agents.example.com/rookery" + office.project.path() + "/requests/";
            Await.value(
                    "the webhooks",
                    () -> receiver.deliveries().stream()
                            .skip(refused)
                            .map(sent -> sent.json().at("/data/link").asText())
                            .toList(),
                    links -> links.containsAll(List.of(requests + idOf(approvedLater), requests + idOf(overdue))));
        }
    }

    /** Both need a bridge that has died, which is dear. */
    @Test
    void aPersonDecidesOnAnInterruptedCallAndEditsThatCannotBeCheckedAreNotTaken() {
        office.rules("transfer: {onInterrupt: ask}");
        CompletableFuture<Response> reply = office.ann.sendAsync("POST", "/runs", Map.of("input", "transfer"));
        office.gate.awaitArrivals(1);
        Api sam;
        Run unchecked;
        try (Office closing = new Office(stack)) {
            closing.rules("refund: {approval: {by: [staff]}}");
            sam = closing.project.user("sam", "staff");
            unchecked = closing.say("refund 80");
        }

        // The bridge would also go on serving the closed server's schemas from memory.
        stack.kill("mcp-bridge", 1);
        stack.revive("mcp-bridge", 1);

        Response refusal = Office.answer(sam, unchecked, Map.of("approve", true, "arguments", Map.of("amount", 0)));
        assertThat(refusal.problem(503).detail()).contains("cannot be checked");
        assertThat(Office.waitingFor(sam)).containsExactly(idOf(unchecked));

        Run waiting = reply.join().ok().as(Run.class);
        assertThat(requestOf(waiting).kind()).isEqualTo(PersonRequest.Kind.INTERRUPTED);
        assertThat(office.crm.calls()).hasSize(1);
        office.gate.open();
        assertThat(approve(office.ann, waiting).ok().as(Run.class).output().asText())
                .isEqualTo("Transferred");
        assertThat(office.crm.calls())
                .hasSize(2)
                .map(call -> call.meta().required("io.rookery/idempotencyKey"))
                .doesNotHaveDuplicates();
    }
}
