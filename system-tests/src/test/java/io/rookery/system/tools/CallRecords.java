package io.rookery.system.tools;

import static io.rookery.system.tools.BridgeClient.PROCESS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.tool.InputNeed;
import io.rookery.contracts.tool.InputReply;
import io.rookery.contracts.tool.ToolCallResult;
import io.rookery.contracts.tool.ToolCallResult.Status;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Gate;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Stack;
import io.rookery.system.support.ToolServer;
import io.rookery.system.tools.ToolUser.Result;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Two replicas of the bridge, and what goes wrong under them. The last two tests leave only the first running. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class CallRecords {
    private static final ToolCallResult DONE = new ToolCallResult(Status.SUCCEEDED, "Done");

    private final Stack stack;

    private final Gate gate = new Gate();
    private final UUID key = UUID.randomUUID();
    private final ToolServer server = new ToolServer()
            .tool("pay", this::held)
            .tool("reserve", this::held)
            .tool("look", ToolServer.ANY_ARGUMENTS, Map.of("readOnlyHint", true), this::held)
            .tool("set", ToolServer.ANY_ARGUMENTS, Map.of("idempotentHint", true), this::held)
            .tool("audit", ToolServer.ANY_ARGUMENTS, Map.of("readOnlyHint", true), this::held);
    private final ToolUser user;
    private final BridgeClient first;
    private final BridgeClient second;

    protected CallRecords(Stack stack) {
        this.stack = stack;
        user = new ToolUser(
                stack, server.url(), "tools: {reserve: {onInterrupt: retry}, audit: {onInterrupt: report}}");
        first = new BridgeClient(stack, 1, user.project());
        second = new BridgeClient(stack, 2, user.project());
    }

    @AfterEach
    void closeStandIns() {
        gate.close();
        user.close();
        server.close();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void afterAKillRetryCallsAgainUnderTheSameKeyAndReportDoesNot() {
        EventStream run = user.begin("pay", "reserve", "look", "set", "audit");
        gate.awaitArrivals(5);

        stack.kill(PROCESS, 2);
        gate.open();
        stack.revive(PROCESS, 1);

        Map<String, Result> results = user.resultsOf(run);
        assertThat(List.of("reserve", "look", "set")).allSatisfy(tool -> {
            assertThat(results).containsEntry(tool, new Result("Done", false));
            assertThat(keysSentTo(tool))
                    .hasSize(2)
                    .containsOnly(keysSentTo(tool).get(0));
        });
        assertThat(List.of("pay", "audit")).allSatisfy(tool -> {
            assertThat(results.get(tool).text()).contains("The outcome of " + tool + " is unknown");
            assertThat(keysSentTo(tool)).hasSize(1);
        });
    }

    @Test
    void hundredsOfCallsAskedOfBothReplicasAtOnceAreEachMadeOnce() {
        List<CompletableFuture<ToolCallResult>> answers = Stream.generate(UUID::randomUUID)
                .limit(300)
                .flatMap(each -> Stream.of(first.call(each, "pay"), second.call(each, "pay")))
                .toList();
        gate.awaitArrivals(300);
        gate.open();

        assertThat(answers).map(CompletableFuture::join).containsOnly(DONE);
        assertThat(keysSentTo("pay")).hasSize(300).doesNotHaveDuplicates();
    }

    @Test
    void aQuestionAndItsReplyCrossBetweenReplicas() {
        CompletableFuture<JsonNode> heard = new CompletableFuture<>();
        try (WireServer asking = WireServer.paying(call -> {
                            call.askToConfirm();
                            call.stream("data: "
                                    + call.answer(
                                            "result",
                                            WireServer.text(heard.join()
                                                    .at("/result/action")
                                                    .asText())) + "\n\n");
                        })
                        .telling(message -> {
                            if (message.has("result")) {
                                heard.complete(message);
                            }
                            return 202;
                        });
                ToolUser asked = new ToolUser(stack, asking.url(), "")) {
            BridgeClient other = new BridgeClient(stack, 2, asked.project());
            InputNeed need = new BridgeClient(stack, 1, asked.project())
                    .call(key, "pay")
                    .join()
                    .need();
            assertThat(other.call(key, "pay").join().need()).isEqualTo(need);

            InputReply reply =
                    new InputReply(need.resumption(), Map.of(need.asks().get(0).id(), InputReply.Response.DECLINED));

            assertThat(other.call(key, "pay", reply).join().text()).isEqualTo("decline");
            assertThat(asking.calls()).hasSize(1);
        }
    }

    @Test
    void aReplicaTakenForDeadCannotChangeTheRecordedResult() {
        CompletableFuture<ToolCallResult> late = first.call(key, "pay");
        gate.awaitArrivals(1);
        String pid = Long.toString(stack.process(PROCESS, 1).pid());

        ToolCallResult recorded;
        assertThat(Programs.run("", "sh", "-c", "kill -STOP " + pid).status()).isZero();
        try {
            recorded = second.call(key, "pay").join();
            gate.open();
        } finally {
            Programs.run("", "sh", "-c", "kill -CONT " + pid);
        }

        assertThat(recorded.status()).isEqualTo(Status.UNKNOWN);
        assertThat(late.join()).isEqualTo(recorded);
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void aClaimWhoseCommitWasUncertainLeadsToOneCall() throws SQLException {
        CompletableFuture<ToolCallResult> answer;
        gate.open();
        try (Connection connection = stack.database();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("lock table bridge.calls in exclusive mode");
            answer = first.call(key, "pay");
            awaitFailedWrite();
            assertThat(server.calls()).isEmpty();
            connection.commit();
        }

        assertThat(answer.join()).isEqualTo(DONE);
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void aResultIsRecordedThroughADatabaseOutage() {
        CompletableFuture<ToolCallResult> answer = first.call(key, "pay");
        gate.awaitArrivals(1);

        stack.killDatabaseUnder(PROCESS);
        gate.open();
        awaitFailedWrite();
        stack.revive("postgresql", 1);

        assertThat(answer.join()).isEqualTo(DONE);
        assertThat(second.call(key, "pay").join()).isEqualTo(DONE);
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void aReplicaThatIsStoppedTakesNothingNewAndAnswersWhatItHas() {
        CompletableFuture<ToolCallResult> answer = first.call(key, "pay");
        gate.awaitArrivals(1);

        Api probes = Api.at(stack.process(PROCESS, 1).url()).under("/q/health");

        CompletableFuture<Void> stopped = CompletableFuture.runAsync(() -> stack.terminate(PROCESS, 1));
        Await.until("the replica to be unready", () -> probes.get("/ready").status() == 503);
        probes.get("/live").expect(200);
        gate.open();
        stopped.join();

        assertThat(answer.join()).isEqualTo(DONE);

        assertThat(second.call(key, "pay").join()).isEqualTo(DONE);
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void aKeyAnswersOnlyItsOwnUserAndProject() {
        gate.open();
        first.call(key, "pay").join();
        Caller stranger = BridgeClient.userOf(UUID.randomUUID(), "ann");

        first.list(stranger).problem(404);
        first.put(stranger, key, "pay").join().problem(404);
        first.put(BridgeClient.userOf(first.project(), "bob"), key, "pay")
                .join()
                .problem(409);
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void aToolThatTheServerLacksIsAFailedResult() {
        ToolCallResult result = first.call(key, "steal").join();

        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.text()).contains("no tool named steal");
        assertThat(server.calls()).isEmpty();
    }

    @Test
    void oldResultsAndTheRecordsOfDeletedProjectsAreErased() {
        gate.open();
        UUID old = UUID.randomUUID();
        UUID orphan = UUID.randomUUID();
        first.call(key, "pay").join();
        first.call(old, "pay").join();
        stack.query("update bridge.calls set changed_at = now() - interval '6 days' where key = ?", key);
        stack.query("update bridge.calls set changed_at = now() - interval '8 days' where key = ?", old);
        try (ToolUser leaver = new ToolUser(stack, server.url(), "")) {
            new BridgeClient(stack, 1, leaver.project()).call(orphan, "pay").join();
            leaver.project().admin().delete("").ok();
        }

        Await.value(
                "only the recent result to be left",
                () -> stack.query(
                        "select key from bridge.calls where key in (?, ?, ?) and status = 'SUCCEEDED'",
                        key,
                        old,
                        orphan),
                List.of(key.toString())::equals);
        assertThat(first.call(old, "pay").join().status()).isEqualTo(ToolCallResult.Status.UNKNOWN);
        assertThat(keysSentTo("pay")).containsOnlyOnce(old.toString());
    }

    private void awaitFailedWrite() {
        Await.until(
                "the bridge to fail at writing the record",
                () -> stack.log(PROCESS).contains(key + " is not written yet"));
    }

    private List<String> keysSentTo(String tool) {
        return server.calls().stream()
                .filter(call -> call.tool().equals(tool))
                .map(call -> call.meta().required("io.rookery/idempotencyKey").asText())
                .toList();
    }

    private Object held(ToolServer.Call call) {
        gate.pass();
        return "Done";
    }
}
