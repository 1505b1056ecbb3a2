package io.rookery.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One conversation is carried through every way in which an instance can stop. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Restarts {
    private final ScriptedModel model = ScriptedModel.echoing();
    private final List<String> said = new ArrayList<>();
    private final Stack stack;
    private Api ann;

    Restarts(Stack stack) {
        this.stack = stack;
    }

    @BeforeAll
    void beginAConversation() {
        TestProject project = TestProject.create(stack, model, "agents: {helper: {instruction: Help.}}");
        project.admin().put("/secrets/KEY", Map.of("value", "kept-secret")).ok();
        project.save("{providers: {scripted: {apiKey: '${secret:KEY}'}}, agents: {helper: {instruction: Help.}}}")
                .ok();
        ann = project.user("ann");
        assertTheConversationGoesOn();
    }

    @AfterAll
    void stop() {
        model.close();
    }

    @Test
    void downAndUpKeepTheDataThePortsAndTheOperatorsChanges() {
        stack.admin().delete("/api/v1/projects/helpdesk").ok();
        List<ProcessHandle> processes = Processes.of(stack);
        String kafka = stack.kafka();

        stack.stop();
        Processes.awaitGone(processes);
        assertThat(stack.status().processes()).isEmpty();
        stack.start();

        assertThat(stack.kafka()).isEqualTo(kafka);
        stack.admin().get("/api/v1/projects/helpdesk").problem(404);
        assertTheConversationGoesOn();
    }

    @Test
    void aStartAfterEverythingWasKilledRecovers() {
        List<ProcessHandle> processes = Processes.of(stack);
        processes.forEach(ProcessHandle::destroyForcibly);
        Processes.awaitGone(processes);

        stack.start();

        assertTheConversationGoesOn();
    }

    @Test
    void whatDiesIsStartedAgain() {
        List<String> victims = List.of("postgresql", "kafka", "gateway");
        List<Long> before =
                victims.stream().map(name -> stack.process(name, 1).pid()).toList();

        victims.forEach(name -> stack.crash(name, 1));
        victims.forEach(name -> stack.awaitReady(name, 1));

        assertThat(victims.stream().map(name -> stack.process(name, 1).pid())).doesNotContainAnyElementsOf(before);
        assertTheConversationGoesOn();
    }

    private void assertTheConversationGoesOn() {
        String input = "Message " + said.size();
        said.add(input);

        // Until the services have found each other again the answer is 503, which asks for a repeat under the same key.
        JsonNode run = Await.value(
                        "an answer",
                        Duration.ofMinutes(2),
                        () -> ann.with("Idempotency-Key", input)
                                .post("/runs", Map.of("input", input, "sessionKey", "the one")),
                        response -> response.status() != 503)
                .ok()
                .json();

        assertThat(run.path("output").asText()).as(run.toString()).isEqualTo("You said: " + input);
        ModelCall last = model.calls().get(model.calls().size() - 1);
        assertThat(last.texts("user")).isEqualTo(said);
        assertThat(last.header("Authorization")).isEqualTo("Bearer kept-secret");
    }
}
