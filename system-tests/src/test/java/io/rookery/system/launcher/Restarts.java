package io.rookery.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** One conversation is carried through crashes of some processes and of all. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class Restarts {
    /** As a terminal starts a command: in a process group of its own, and open to Ctrl-C. */
    private static final List<String> AS_FROM_A_TERMINAL =
            List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; setpgrp; exec @ARGV");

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
        project.save("{providers: {scripted: {apiKey: '${secret:KEY}'}}, agents: {helper: {tools: [ask_user]}}}")
                .ok();
        ann = project.user("ann");
        assertTheConversationGoesOn();
    }

    @AfterAll
    void stop() {
        model.close();
    }

    /** First, so that the tests after it also start each service on tables of a release that it does not know. */
    @Test
    @Order(0)
    void theNextReleaseMayAddColumnsUnderRunningServices() {
        List<String> reads = List.of("/runs", "/sessions", "/usage/calls", "/mail", "/mail/threads", "/requests");
        // Often enough for each connection of a pool to have prepared each statement.
        IntStream.range(0, 3)
                .forEach(round -> reads.forEach(path -> ann.get(path).ok()));

        for (String table : stack.query("""
                select schemaname || '.' || tablename from pg_tables where schemaname in ('config', 'runtime', 'bridge')""")) {
            stack.query(
                    table.endsWith("flyway_schema_history")
                            ? "insert into " + table
                                    + " values (999, '999', 'next', 'SQL', 'V999__next.sql', 1, 'next', now(), 1, true)"
                            : "alter table " + table + " add of_the_next_release text");
        }

        reads.forEach(path -> ann.get(path).ok());
        assertTheConversationGoesOn();
    }

    // Last, because it leaves the instance down.
    @Test
    @Order(Integer.MAX_VALUE)
    void aStartAfterEverythingWasKilledKeepsDataAndPortsAndEndsWithCtrlC() throws IOException, InterruptedException {
        Programs.require("perl");
        stack.admin().delete("/api/v1/projects/helpdesk").ok();
        String kafka = stack.kafka();
        model.script(call -> !call.toolResults().isEmpty()
                ? Reply.text(call.toolResults().get(0))
                : call.input().equals("Ask")
                        ? Reply.toolCall("ask_user", Map.of("question", "Which?"))
                        : Reply.text("You said: " + call.input()));
        Run waiting = ann.post("/runs", Map.of("input", "Ask")).ok().as(Run.class);
        List<ProcessHandle> killed = Processes.of(stack);
        killed.forEach(ProcessHandle::destroyForcibly);
        Processes.awaitGone(killed);

        Path terminal = stack.data().resolve("terminal.txt");
        ProcessBuilder up = stack.up().redirectErrorStream(true).redirectOutput(terminal.toFile());
        up.command().addAll(0, AS_FROM_A_TERMINAL);
        Process launcher = up.start();
        Await.value(
                "the launcher to be ready",
                Duration.ofMinutes(5),
                () -> Files.readString(terminal),
                said -> said.contains("Stop it with Ctrl-C"));

        assertThat(stack.status().kafka()).isEqualTo(kafka);
        stack.admin().get("/api/v1/projects/helpdesk").problem(404);
        Map<String, ?> answer = Map.of("request", waiting.waitingFor().get(0).request(), "text", "This one");
        assertThat(ann.post("/runs/" + waiting.id() + "/answers", answer)
                        .ok()
                        .as(Run.class)
                        .output()
                        .asText())
                .contains("This one");
        assertTheConversationGoesOn();

        List<ProcessHandle> started = Processes.of(stack);
        int saidBefore = Files.readString(terminal).length();
        Programs.run("", "perl", "-e", "kill '-INT', " + launcher.pid());

        assertThat(launcher.waitFor(2, TimeUnit.MINUTES)).isTrue();
        Processes.awaitGone(started);
        assertThat(stack.status().processes()).isEmpty();
        assertThat(Files.readString(terminal).substring(saidBefore))
                .endsWith("Stopped\n")
                .doesNotContain("starting it again");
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
