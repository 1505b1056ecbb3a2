package io.rookery.runtime.core;

import static io.rookery.runtime.core.Scenario.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.Usage;
import io.rookery.contracts.trace.Span;
import io.rookery.contracts.trace.SpanStatus;
import io.rookery.contracts.trace.Trace;
import io.rookery.contracts.trace.Why;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.message.ProviderData;
import io.rookery.runtime.core.plan.Action;
import io.rookery.runtime.core.plan.ExecutePlan;
import io.rookery.runtime.core.plan.PlanStep;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.state.Spend;
import io.rookery.runtime.core.tool.Delegate;
import io.rookery.runtime.core.tool.PlannedCall;
import io.rookery.runtime.core.tool.ServerTool;
import io.rookery.runtime.core.tool.ToolTarget;
import io.rookery.runtime.journal.Entry;
import io.rookery.runtime.trace.Recording;
import io.rookery.runtime.trace.TraceBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each decision is a row of the journal, one second after the one before. */
class TraceTest {

    private final List<Entry> rows = new ArrayList<>();
    private Scenario team;

    @Test
    void spansHaveTheTimesOfTheirRowsAndTheUsageOfAllBelowThem() {
        begin("agents: {lead: {delegates: [clerk]}, clerk: {}}");
        replies(10, "", call("task", new Delegate("clerk"), "{'task': 'Count'}"));
        replies(20, "Three");
        replies(40, "It is three");

        assertThat(spans())
                .extracting(
                        span -> span.kind().label(),
                        Span::name,
                        Span::durationMs,
                        span -> span.usage().inputTokens())
                .containsExactly(
                        tuple("run", "lead", 3000L, 70L),
                        tuple("agent", "lead", 3000L, 70L),
                        tuple("model", "reply", 1000L, 10L),
                        tuple("tool", "tool", 1000L, 20L),
                        tuple("agent", "clerk", 1000L, 20L),
                        tuple("model", "reply", 1000L, 20L),
                        tuple("model", "reply", 1000L, 40L));
        assertThat(named("clerk"))
                .extracting(Span::startedAt, Span::input, Span::output)
                .containsExactly(Scenario.NOW.plusSeconds(1), TextNode.valueOf("Count"), TextNode.valueOf("Three"));
        assertThat(named("reply").model()).isEqualTo("test/model");
    }

    @Test
    void everyRouteHasItsReason() {
        begin("""
                entry: desk
                agents:
                  desk: {type: sequential, steps: [sorter, pick]}
                  sorter: {outputKey: topic}
                  pick: {type: router, on: topic, routes: {refund: twice}}
                  twice: {type: loop, steps: [cheap], maxIterations: 2}
                  cheap: {handoffs: [billing], escalateTo: costly}
                  billing: {}
                  costly: {}
                """);
        replies(1, "refund");
        replies(1, "", call("a", new ToolTarget.Handoff("billing", false), "{'reason': 'An invoice'}"));
        replies(1, "Paid");
        replies(1, "", call("b", new ToolTarget.Handoff("costly", true), "{'reason': 'Too hard'}"));
        row(team.end(team.step(), new Outcome.Unfit(new Outcome.Reply("{", List.of(), null, 0), "Not JSON")));

        assertThat(spans())
                .filteredOn(span -> span.why() != null)
                .map(span -> span.name() + " " + span.why().cause().label() + ": "
                        + span.why().text())
                .containsExactly(
                        "twice route: topic = \"refund\"",
                        "cheap iteration: round 1",
                        "billing handoff: An invoice",
                        "cheap iteration: round 2",
                        "costly escalation: Too hard",
                        "reply retry: Not JSON");
    }

    @Test
    void aPlansStepsStartInTheirTurnAndTellTheirConditions() {
        begin("agents: {lead: {tools: [execute_plan]}}");
        Action isYes = Json.read(
                "{\"type\": \"condition\", \"value\": \"{ask}\", \"operator\": \"eq\", \"expected\": \"yes\"}",
                Action.class);
        List<PlanStep> steps = List.of(
                new PlanStep("ask", List.of(), Map.of(), new Action.Think("Well?")),
                new PlanStep("agreed", List.of("ask"), Map.of(), isYes),
                new PlanStep("go", List.of("agreed"), Map.of("agreed", true), new Action.Think("Go")),
                new PlanStep("stay", List.of("agreed"), Map.of("agreed", false), new Action.Think("Stay")));
        replies(1, "", call("plan", new ExecutePlan(steps), "{}"));

        assertThat(named("go")).extracting(Span::status, Span::startedAt).containsExactly(SpanStatus.QUEUED, null);

        replies(1, "yes");

        assertThat(named("go"))
                .extracting(Span::status, Span::startedAt, Span::why)
                .containsExactly(
                        SpanStatus.RUNNING,
                        Scenario.NOW.plusSeconds(2),
                        new Why(Why.Cause.CONDITION, "agreed was true."));
        assertThat(named("stay"))
                .extracting(Span::status, Span::why)
                .containsExactly(SpanStatus.SKIPPED, new Why(Why.Cause.CONDITION, "agreed was true."));
    }

    @Test
    void aWaitShowsAllTheWayUpAndNothingPrivateShowsAtAll() {
        begin("""
                toolServers: {crm: {url: "http://crm.test", tools: {pay: {approval: required, bind: {account: private-7}}}}}
                agents: {lead: {tools: [crm]}}
                """);
        replies(1, "", call("pay", new ServerTool("crm", "pay"), "{'amount': 5}"));

        assertThat(spans())
                .filteredOn(span -> span.endedAt() == null)
                .map(span -> span.kind().label() + " " + span.status().label())
                .containsExactly("run waiting", "agent waiting", "tool waiting", "request waiting");

        row(team.give(Scenario.answerTo(
                team.run().waitingFor().get(0),
                true,
                "Less",
                Scenario.object("{'amount': 4, 'account': 'private-7'}"))));
        row(team.cancel());

        assertThat(named("approval").output()).isEqualTo(Scenario.object("{'approve': true, 'text': 'Less'}"));
        assertThat(named("crm.pay").status()).isEqualTo(SpanStatus.CANCELLED);
        assertThat(team.journal.toString()).contains("private-7", "private-signature");
        assertThat(Json.write(trace())).doesNotContain("private");
    }

    @Test
    void aLongTextIsCutBetweenCharacters() {
        begin("agents: {lead: {}}");
        String start = "a".repeat(TraceBuilder.MAX_TEXT_LENGTH - 1);
        replies(1, start + "\uD83D\uDE00 and more");

        assertThat(spans())
                .allMatch(span -> span.shortened() && span.output().asText().equals(start));
    }

    @Test
    void theRootOfARandomTeamsRunHasThatRunsUsageAndEverySpanLiesWithinIt() {
        for (long seed = 0; seed < 100; seed++) {
            World world = new World(seed, true);
            rows.clear();
            team = new Scenario(world.spec());
            row(team.start("Go"));
            while (!team.state.isIdle()) {
                row(team.give(world.inputs(team).get(0)));
            }

            Span root = trace().root();
            assertThat(root.usage()).as("seed %d", seed).isEqualTo(team.run().usage());
            assertThat(root.status().label()).isEqualTo(team.run().status().label());
            assertThat(spans()).map(Span::id).doesNotHaveDuplicates();
            assertThat(spans())
                    .allMatch(span -> span.durationMs() >= 0 && !span.endedAt().isAfter(root.endedAt()));
        }
    }

    private void begin(String yaml) {
        team = Scenario.of(yaml);
        row(team.start("Go"));
    }

    private void replies(int tokens, String text, PlannedCall... calls) {
        ProviderData signed = new ProviderData("test", TextNode.valueOf("private-signature"));
        row(team.give(new Input.StepEnded(
                team.run().id(),
                team.step().id(),
                new Outcome.Reply(text, List.of(calls), signed, 0),
                new Spend("test/model", new Usage(tokens, 0, 0, 0, 0, BigDecimal.ZERO)))));
    }

    private void row(Decision decision) {
        rows.add(new Entry(Scenario.NOW.plusSeconds(rows.size()), decision.records()));
    }

    private Trace trace() {
        RunState state = team.run();
        Run run = new Run(
                state.id(),
                state.assignment().session(),
                "",
                "",
                1,
                state.status(),
                null,
                state.usage(),
                List.of(),
                null,
                null,
                Scenario.NOW,
                null,
                null);
        return TraceBuilder.of(run, Map.of(run.id(), Recording.of(rows)), false);
    }

    private List<Span> spans() {
        return flat(trace().root()).toList();
    }

    private Span named(String name) {
        return spans().stream()
                .filter(span -> span.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<Span> flat(Span span) {
        return Stream.concat(Stream.of(span), span.children().stream().flatMap(TraceTest::flat));
    }
}
