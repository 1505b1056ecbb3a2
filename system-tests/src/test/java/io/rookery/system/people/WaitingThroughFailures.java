package io.rookery.system.people;

import static io.rookery.system.people.Office.approve;
import static io.rookery.system.people.Office.idOf;
import static io.rookery.system.people.Office.requestOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Receiver;
import io.rookery.system.support.Response;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What waits for a person outlasts the processes. Each test leaves them all running. */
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
    void requestsTimeOutsAndWebhooksOutlastDownAndUp() throws IOException {
        try (Receiver receiver = new Receiver()) {
            receiver.answerWith(503);
            office.rules("refund: {approval: required}", receiver.section("a shared secret"));
            Run approvedLater = office.say("refund 5");
            Run overdue = office.say("refund 6");
            receiver.await(1);
            stack.terminate("agent-runtime", 1);
            office.letExpire(overdue);
            stack.stop();
            assertThat(stack.status().processes()).isEmpty();
            int refused = receiver.deliveries().size();
            receiver.answerWith(204);
            Files.delete(stack.data().resolve("hold/agent-runtime"));

            stack.start();

            approve(office.ann, overdue).problem(409);
            assertThat(office.awaitOutput(overdue)).contains("Nobody approved this call in time");
            assertThat(approve(office.ann, approvedLater)
                            .ok()
                            .as(Run.class)
                            .output()
                            .asText())
                    .isEqualTo("Refunded 5");
            approve(office.ann, approvedLater).problem(409);
            assertThat(office.crm.calls()).hasSize(1);
            assertThat(office.model.calls()).hasSize(4);
            String requests = "https://agents.example.com/rookery" + office.project.path() + "/requests/";
            assertThat(receiver.await(refused + 2).subList(refused, refused + 2))
                    .map(delivery -> delivery.json().at("/data/link").asText())
                    .containsExactlyInAnyOrder(requests + idOf(approvedLater), requests + idOf(overdue));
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
