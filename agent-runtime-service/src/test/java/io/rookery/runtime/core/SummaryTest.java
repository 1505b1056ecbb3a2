package io.rookery.runtime.core;

import static io.rookery.runtime.core.Scenario.call;
import static io.rookery.runtime.core.Scenario.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.core.frame.ModelCall;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.core.state.Assignment;
import io.rookery.runtime.core.state.Memory;
import io.rookery.runtime.core.summary.Compaction;
import io.rookery.runtime.core.summary.Excerpt;
import io.rookery.runtime.core.summary.Summary;
import io.rookery.runtime.core.summary.SummaryOrder;
import io.rookery.runtime.core.tool.ServerTool;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SummaryTest {
    private static final String SUMMARISED = "{summaries: {}, agents: {desk: {}}}";
    private static final String SMALL = """
            toolServers: {crm: {url: "http://crm.test"}}
            agents: {desk: {contextTokens: 1000, tools: [crm], limits: {steps: 100}}}""";
    private static final Outcome OVERFLOW = new Outcome.Failure(Compaction.OVERFLOW, "Too long");

    @Test
    void snapshotsGrowRarerWithTheHistoryThatTheyHold() {
        Scenario team = Scenario.of("{agents: {desk: {}}}");
        List<Integer> due = new ArrayList<>();
        for (int turn = 1; turn <= 300; turn++) {
            team.give(Scenario.message(turn, "Question " + turn, null, "{}"));
            team.says("Answer " + turn);
            if (team.state.memory().isDueForSnapshot()) {
                due.add(turn);
            }
        }

        assertThat(due).containsExactly(16, 32, 64, 128, 256);
    }

    @Test
    void aThousandTurnsKeepAnEarlyFactInABoundedPrompt() {
        Scenario team = Scenario.of(SUMMARISED);
        List<Integer> ordered = new ArrayList<>();
        Summary latest = null;
        for (int turn = 1; turn <= 1000; turn++) {
            Memory before = team.state.memory();
            team.give(new Input.Start(
                    Scenario.message(turn, "Question " + turn, null, "{}").assignment(), latest));
            List<String> shown = team.promptTexts();
            assertThat(shown).hasSizeLessThanOrEqualTo(1 + 10 + 26 + 1);
            if (turn > 5) {
                assertThat(shown.get(0)).contains("1. First of 6").hasSizeLessThan(2000);
                assertThat(shown).contains("Question " + (turn - 5), "Answer " + (turn - 1));
            }
            team.says("Answer " + turn);
            assertThat(team.state.memory().isDueForSnapshot()).isEqualTo(turn % 16 == 0);

            SummaryOrder order = SummaryOrder.dueAfter(before, team.state, team.spec)
                    .map(Assignment::summarizing)
                    .orElse(null);
            if (order != null) {
                ordered.add(order.through());
                latest = order.resultOf(object("{'summary': 'So far', 'facts': ['First of %1$d', 'Second of %1$d']}"
                        .formatted(order.through())));
            }
        }

        assertThat(ordered).startsWith(6, 30, 56, 80).hasSize(80);
        assertThat(latest.facts()).hasSize(60).endsWith("Second of 1980");
    }

    @Test
    void theSummaryAfterAFailedOneIsToldAllThatCameSinceTheLastGoodOne() {
        Scenario team = Scenario.of(SUMMARISED);
        Optional<Assignment> due = Optional.empty();
        for (int turn = 1; turn <= 15; turn++) {
            Memory before = team.state.memory();
            team.start("Question " + turn);
            team.says("Answer " + turn);
            due = SummaryOrder.dueAfter(before, team.state, team.spec);
        }

        assertThat(due.orElseThrow().input().asText()).contains("\"Question 1\"", "\"Answer 15\"");
    }

    @Test
    void aSessionOfOneRunIsNotSummarised() {
        Scenario team = Scenario.of(SUMMARISED.replace("summaries: {}", "summaries: {firstAfter: 1}"));
        team.start("Hello");
        team.says("Hi");

        assertThat(SummaryOrder.dueAfter(Memory.EMPTY, team.state, team.spec)).isEmpty();
    }

    @Test
    void factsAreKeptUntilTheyAreCalledOutdated() {
        Summary first = Summary.NONE.revisedBy(
                object("{'summary': 'A', 'facts': ['Lives in Oslo', 'Has a cat', 'Has a cat']}"));
        Summary second =
                first.revisedBy(object("{'summary': 'B', 'facts': ['Lives in Rome', ' '], 'outdated': [1, 9]}"));

        assertThat(second.facts()).containsExactly("Has a cat", "Lives in Rome");
    }

    @Test
    void aLongRunIsCompactedAroundItsTaskAndTheNextBeginsFromThere() {
        Scenario team = Scenario.of(SMALL);
        team.start("Read the files");
        int read = 0;
        while (!(team.step().frame() instanceof Compaction)) {
            readFile(team, ++read);
        }
        team.end(team.step(), record("Read " + read));

        assertThat(read).isEqualTo(6);
        assertThat(team.promptTexts()).hasSize(4).endsWith("Read the files", "", file(6));
        assertThat(team.promptTexts().get(0)).contains("Read 6");

        team.says("Done");
        team.start("And now?");
        assertThat(team.promptTexts()).hasSize(5).endsWith("", file(6), "Done", "And now?");
        assertThat(team.promptTexts().get(0)).contains("Read 6");
    }

    @Test
    void anAgentWithAShortHistoryHidesNothingFromTheOthers() {
        Scenario team = Scenario.of("agents: {desk: {handoffs: [small]}, small: {history: 1, contextTokens: 1000}}");
        for (String input : List.of("First", "x".repeat(3000))) {
            team.start(input);
            team.says("Noted");
        }
        team.start("Third");
        team.handsTo("small");
        team.end(team.step(), record("A row of x"));
        team.says("Done");

        team.give(Scenario.message(3, "Fourth", "desk", "{}"));

        assertThat(team.promptTexts()).startsWith("First");
    }

    @Test
    void aWorkflowsStepKeepsTheUsersMessage() {
        Scenario team =
                Scenario.of("agents: {flow: {type: sequential, steps: [a, b]}, a: {}, b: {contextTokens: 1000}}");
        team.start("x".repeat(1800));
        team.says("One");
        team.says("Two");
        String input = "y".repeat(900);
        team.start(input);
        team.says("Three");

        team.end(team.step(), record("A row of x"));

        assertThat(team.promptTexts()).hasSize(3).endsWith(input, "[a answered]\nThree");
    }

    @Test
    void aTaskWhoseCallsHaveAllBeenSummarisedDoesNotLookNew() {
        Scenario team = Scenario.of(SMALL);
        team.start("Read the file");
        team.calls(call("one", new ServerTool("crm", "read"), "{}"));
        team.end(team.step(), new Outcome.Result("x".repeat(5000)));

        team.end(team.step(), record("It is a row of x"));

        assertThat(team.promptTexts())
                .hasSize(3)
                .contains("Read the file")
                .last()
                .asString()
                .contains("repeat no call");
    }

    @Test
    void aCompactionThatFailsChangesNothing() {
        Scenario team = Scenario.of(SMALL);
        team.start("Read the files");
        IntStream.rangeClosed(1, 6).forEach(number -> readFile(team, number));
        List<String> before = team.promptTexts();

        team.end(team.step(), new Outcome.Failure("model_error", "Down"));

        assertThat(team.step().frame()).isInstanceOf(ModelCall.class);
        assertThat(team.promptTexts()).isEqualTo(before).hasSize(13);
    }

    @Test
    void aRefusedRequestIsCompactedWithLessEachTimeAndThenMadeAgain() {
        Scenario team = Scenario.of(SMALL.replace("1000", "100000"));
        team.start("Read the files");
        IntStream.rangeClosed(1, 6).forEach(number -> readFile(team, number));

        team.end(team.step(), OVERFLOW);
        int first = ((Compaction) team.step().frame()).bytes();
        team.end(team.step(), OVERFLOW);
        assertThat(((Compaction) team.step().frame()).bytes()).isEqualTo(first / 2);
        team.end(team.step(), record("Read all"));
        team.says("Done");

        assertThat(team.run().output().asText()).isEqualTo("Done");
    }

    @Test
    void aMessageThatIsTooLongByItselfFailsItsRun() {
        Scenario team = Scenario.of(SMALL);
        team.start("word ".repeat(2000));
        team.end(team.step(), OVERFLOW);

        assertThat(team.run().error().code()).isEqualTo("context_overflow");
    }

    @Test
    void onlyTheLongestMessagesOfAnExcerptAreCut() {
        String excerpt = Excerpt.of(
                List.of(new Message.User("Short"), new Message.User("Start" + "😀".repeat(5000) + "End")), 1000);

        assertThat(Json.read(excerpt, JsonNode.class).findValuesAsText("text"))
                .satisfiesExactly(
                        text -> assertThat(text).isEqualTo("Short"),
                        text -> assertThat(text).matches("Start(😀){100,120} \\[...] (😀){100,120}End"));
    }

    private static void readFile(Scenario team, int number) {
        team.calls(call("call-" + number, new ServerTool("crm", "read"), "{}"));
        team.end(team.step(), new Outcome.Result(file(number)));
    }

    private static String file(int number) {
        return number + "x".repeat(350);
    }

    private static Outcome record(String summary) {
        return new Outcome.Result(summary, Json.object().put("summary", summary));
    }
}
