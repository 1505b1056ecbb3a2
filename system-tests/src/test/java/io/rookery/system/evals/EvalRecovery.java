package io.rookery.system.evals;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.system.support.Api;
import io.rookery.system.support.Gate;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.Response;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** It leaves eval-service down. */
public abstract class EvalRecovery {

    private static final int CASES = 60;

    private final Stack stack;

    protected EvalRecovery(Stack stack) {
        this.stack = stack;
    }

    @Test
    void aSuiteOutlastsAKilledEvalServiceAndEachCaseIsRunAndJudgedOnce() {
        try (Gate gate = new Gate();
                ScriptedModel model = ScriptedModel.answering(call -> {
                    String reply = Shop.isJudge(call) ? "{\"score\": 1}" : "Heard " + call.input();
                    // Some are caught in their own run, and some before the judge.
                    boolean held = Shop.isJudge(call)
                            ? call.input().contains("Case 30")
                            : call.input().matches("Case 3[1-9]");
                    return held ? Reply.held(gate).thenText(reply) : Reply.text(reply);
                })) {
            TestProject project = TestProject.create(stack, model, "agents: {desk: {}}");
            Api admin = project.admin();
            List<Map<String, String>> cases = IntStream.range(0, CASES)
                    .mapToObj(i -> Map.of(
                            "input",
                            "Case " + i,
                            "expected",
                            "Heard Case " + i,
                            "method",
                            i % 10 == 0 ? "judge" : "exact"))
                    .toList();
            admin.put("/evals/many", Map.of("concurrency", 10, "cases", cases)).ok();
            CompletableFuture<Response> waiting = admin.sendAsync("POST", "/evals/many/runs", null);
            gate.awaitArrivals(10);
            assertThat(admin.get("/evals/many/runs")
                            .ok()
                            .json()
                            .at("/items/0/done")
                            .asInt())
                    .isEqualTo(30);

            stack.kill("eval", 1);
            assertThat(admin.get("/evals").problem(503).detail()).contains("eval-service");
            assertThat(project.user("ann")
                            .post("/runs", Map.of("input", "Hello"))
                            .ok()
                            .as(Run.class)
                            .status())
                    .isEqualTo(RunStatus.COMPLETED);
            gate.open();
            stack.revive("eval", 1);

            EvalRun run = waiting.join().ok().as(EvalRun.class);
            assertThat(run.done()).isEqualTo(CASES);
            assertThat(run.cases()).hasSize(CASES).allSatisfy(result -> {
                assertThat(result.tries()).hasSize(1);
                assertThat(result.passed()).as(result.toString()).isTrue();
            });
            assertThat(model.calls())
                    .map(ModelCall::input)
                    .hasSize(CASES + CASES / 10 + 1)
                    .doesNotHaveDuplicates();
        } finally {
            stack.kill("eval", 1);
        }
    }
}
