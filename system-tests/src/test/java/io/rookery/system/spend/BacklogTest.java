package io.rookery.system.spend;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.BacklogState;
import io.rookery.contracts.run.RunStatus;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Gate;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.Response;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.Tasks;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private final Gate gate = new Gate();
    private final ScriptedModel model = ScriptedModel.answering(
            call -> call.input().startsWith("hold") ? Reply.held(gate).thenText("Done") : Reply.text("Done"));

    @AfterEach
    void stop() {
        gate.close();
        model.close();
    }

    @Test
    void tasksStartInTheirOrderAsPlacesComeFreeAndChatDoesNotWaitForThem() {
        TestProject project = TestProject.create(model, "{kafka: {}, backlog: {activeTasks: 1}, agents: {a: {}}}");
        try (Tasks tasks = new Tasks(Stack.shared(), project)) {
            IntStream.range(0, 10).forEach(i -> tasks.send(Map.of("id", i, "input", "hold " + i)));

            BacklogState state = awaitState(project, seen -> seen.queuedTasks() == 9 && seen.activeTasks() == 1);
            assertThat(state.oldestQueuedAt()).isNotNull();
            gate.awaitArrivals(1);
            assertThat(Spending.run(project.user("ann"), "chat").status()).isEqualTo(RunStatus.COMPLETED);
            assertThat(gate.arrivals()).isEqualTo(1);

            gate.open();
            assertThat(tasks.await(10))
                    .allMatch(result -> result.field("status").equals("completed"));
            assertThat(model.calls())
                    .map(ModelCall::input)
                    .filteredOn(input -> !input.equals("chat"))
                    .hasSize(10)
                    .isSorted();
            assertThat(state(project).oldestQueuedAt()).isNull();
        }
    }

    @Test
    void runsOverHttpQueueAtTheCapAndAreRefusedWhenTheQueueIsFull() {
        TestProject project = TestProject.create(model, "{backlog: {active: 2, queued: 3}, agents: {a: {}}}");
        Api ann = project.user("ann");
        Api later = ann.with("Prefer", "respond-async");
        List<String> runs = IntStream.range(0, 5)
                .mapToObj(i -> later.post("/runs", Map.of("input", "hold"))
                        .expect(202)
                        .json()
                        .path("id")
                        .asText())
                .toList();

        assertThat(awaitState(project, seen -> seen.queued() == 3).active()).isEqualTo(2);
        Response refusal = Await.value(
                "a refusal", () -> later.post("/runs", Map.of("input", "more")), response -> response.status() != 202);
        assertThat(refusal.problem(429).code()).isEqualTo("backlog_full");
        assertThat(refusal.header("Retry-After")).isNotNull();
        gate.awaitArrivals(2);
        assertThat(gate.arrivals()).isEqualTo(2);

        gate.open();
        runs.forEach(run -> ann.events("/runs/" + run + "/events").await("run.completed"));
    }

    @Test
    void aPersonsMailQueuesAtTheCapToo() {
        TestProject project = TestProject.create(model, "{backlog: {active: 1, queued: 1}, agents: {a: {}}}");
        Api ann = project.user("ann");
        ann.stream("/runs", Map.of("input", "hold"));
        gate.awaitArrivals(1);

        ann.post("/mail", Map.of("to", "a", "body", "Later")).expect(201);

        assertThat(awaitState(project, seen -> seen.queued() == 1).active()).isEqualTo(1);
        Await.until(
                "a refusal",
                () -> ann.post("/mail", Map.of("to", "a", "body", "More")).status() == 429);
        assertThat(model.calls()).hasSize(1);
        gate.open();
        model.awaitCalls(2);
    }

    @Test
    void aTaskWhoseInputWasBlockedIsNotRetried() {
        TestProject project = TestProject.create(
                model,
                "{kafka: {}, guardrails: [{check: blocklist, words: [swordfish], action: block}], agents: {a: {}}}");
        try (Tasks tasks = new Tasks(Stack.shared(), project)) {
            tasks.send(Map.of("id", "1", "input", "swordfish"));
            tasks.await("1", "failed");

            JsonNode result = bulk(project.admin(), "retry", Map.of());

            assertThat(result.path("skipped").asInt()).isEqualTo(1);
            assertThat(result.path("reason").asText()).contains("guardrail");
        }
    }

    @Test
    void aFullBacklogStaysInItsTopicWhileOtherProjectsTasksGoOn() {
        TestProject full = TestProject.create(model, "{kafka: {}, backlog: {queued: 10}, agents: {a: {}}}");
        TestProject other = TestProject.create(model, "{kafka: {}, agents: {a: {}}}");
        assertThat(full.admin()
                        .post("/backlog/pause", null)
                        .ok()
                        .as(BacklogState.class)
                        .paused())
                .isTrue();
        try (Tasks many = new Tasks(Stack.shared(), full);
                Tasks few = new Tasks(Stack.shared(), other)) {
            IntStream.range(0, 250)
                    .forEach(i -> many.send(Map.of("id", i, "input", "many", "sessionKey", "s" + i % 100)));
            awaitState(full, BacklogState::intakePaused);

            for (String id : List.of("1", "2", "3")) {
                few.send(Map.of("id", id, "input", "few"));
                few.await(id, "completed");
            }
            assertThat(state(full).queuedTasks()).isBetween(10L, 210L);
            assertThat(model.calls()).hasSize(3);

            full.admin().post("/backlog/resume", null).ok();
            assertThat(many.await(250))
                    .allMatch(result -> result.field("status").equals("completed"))
                    .map(Tasks.Result::key)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void tasksAreCancelledByFilterAndPeoplesRunsAreLeftAlone() {
        TestProject project =
                TestProject.create(model, "{kafka: {}, backlog: {activeTasks: 2}, agents: {a: {}, b: {}}}");
        Api editor = project.user("eve", "editor");
        try (Tasks tasks = new Tasks(Stack.shared(), project)) {
            IntStream.range(0, 10)
                    .forEach(i -> tasks.send(Map.of("id", i, "input", "hold", "agent", i < 6 ? "a" : "b")));
            EventStream chat = editor.stream("/runs", Map.of("input", "hold"));
            gate.awaitArrivals(3);
            awaitState(project, seen -> seen.queuedTasks() == 8);

            assertThat(bulk(editor, "cancel", Map.of("status", "queued", "agent", "b"))
                            .path("runs")
                            .asInt())
                    .isEqualTo(4);
            assertThat(bulk(editor, "cancel", Map.of("until", "2001-01-01"))
                            .path("runs")
                            .asInt())
                    .isZero();
            assertThat(bulk(editor, "cancel", Map.of()).path("runs").asInt()).isEqualTo(6);

            assertThat(tasks.await(10))
                    .allMatch(result -> result.field("status").equals("cancelled"));
            gate.open();
            chat.await("run.completed");
        }
    }

    @Test
    void aRetryGoesOnFromTheFailedStepUnderTheLiveRevision() {
        try (ToolServer shop = new ToolServer().tool("charge", call -> "charged")) {
            String file =
                    "{kafka: {}, toolServers: {shop: {url: '%s'}}, agents: {flow: {type: parallel, steps: [a]}, a: {tools: [shop], instruction: %s}}}";
            model.script(call -> call.toolResults().isEmpty()
                    ? Reply.toolCall("charge", Map.of())
                    : call.instruction().contains("MENDED")
                            ? Reply.text("Paid")
                            : Reply.error(call.input().equals("one") ? 400 : 401, "No"));
            TestProject project = TestProject.create(model, file.formatted(shop.url(), "BROKEN"));
            try (Tasks tasks = new Tasks(Stack.shared(), project)) {
                tasks.send(Map.of("id", "1", "input", "one", "metadata", "mine"));
                tasks.send(Map.of("id", "2", "input", "two"));
                tasks.await(2);
                project.save(file.formatted(shop.url(), "MENDED")
                                .replace("kafka: {}", "kafka: {}, backlog: {queued: 77}"))
                        .ok();
                awaitState(project, seen -> seen.limits().queued() == 77);

                assertThat(bulk(project.admin(), "retry", Map.of("error", "model_error"))
                                .path("runs")
                                .asInt())
                        .isEqualTo(1);
                Tasks.Result result = tasks.await("1", "completed");

                assertThat(List.of(result.field("metadata"), result.field("revision")))
                        .containsExactly("mine", "2");
                assertThat(result.json().path("output").toString()).contains("Paid");
                assertThat(bulk(project.admin(), "retry", Map.of()).path("runs").asInt())
                        .isEqualTo(1);
                tasks.await("2", "completed");
                assertThat(bulk(project.admin(), "retry", Map.of()).path("runs").asInt())
                        .isZero();
                assertThat(shop.calls()).hasSize(2);
                assertThat(model.calls()).hasSize(6);
            }
        }
    }

    @Test
    void itIsForEditorsAndSaysWhatIsWrong() {
        TestProject project = TestProject.create(model, "agents: {a: {}}");

        assertThat(project.user("ann").get("/backlog").problem(403).detail()).contains("editor");
        assertThat(project.admin()
                        .post("/backlog/cancel", Map.of("status", "done"))
                        .problem(400)
                        .detail())
                .contains("queued, running, waiting");
        assertThat(project.admin()
                        .post("/backlog/cancel", Map.of("agnet", "a"))
                        .problem(400)
                        .detail())
                .contains("agnet");
        assertThat(project.admin()
                        .post("/backlog/retry", Map.of("since", "May"))
                        .problem(400)
                        .detail())
                .contains("since");
    }

    @Test
    void cancellingReachesTheMailThatAFinishedTaskHasLeftBehind() {
        model.script(call -> call.instruction().contains("READER")
                ? Reply.held(gate).thenText("Read")
                : call.toolResults().isEmpty()
                        ? Reply.toolCall(
                                "send_email", Map.of("to", "b", "subject", "News", "body", "News", "wait", false))
                        : Reply.text("Sent"));
        TestProject project =
                TestProject.create(model, "{kafka: {}, agents: {a: {mailTo: [b]}, b: {instruction: READER}}}");
        try (Tasks tasks = new Tasks(Stack.shared(), project)) {
            tasks.send(Map.of("id", "mailer", "input", "Tell b", "agent", "a"));
            tasks.await("mailer", "completed");
            gate.awaitArrivals(1);

            assertThat(bulk(project.admin(), "cancel", Map.of()).path("runs").asInt())
                    .isEqualTo(1);

            Await.until(
                    "the reader's call to be cut off",
                    () -> model.calls(ModelCall.Outcome.ABORTED).size() == 1);
            awaitState(project, seen -> seen.activeTasks() == 0);
        }
    }

    private static JsonNode bulk(Api editor, String action, Map<String, String> filter) {
        return editor.post("/backlog/" + action, filter).ok().json();
    }

    private static BacklogState state(TestProject project) {
        return project.admin().get("/backlog").ok().as(BacklogState.class);
    }

    private static BacklogState awaitState(TestProject project, Predicate<BacklogState> wanted) {
        return Await.value("the backlog", () -> state(project), wanted);
    }
}
