package io.rookery.system.observability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Gate;
import io.rookery.system.support.Metrics;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Metrics, on a stack that has done nothing yet. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class Measures {
    private final Stack stack;
    private final Observed observed;

    protected Measures(Stack stack, Observed observed) {
        this.stack = stack;
        this.observed = observed;
    }

    @Test
    @Order(1)
    void whatAlertsNameIsThereBeforeAnythingHasHappenedAndItsPortServesNothingElse() {
        Metrics metrics = observed.scrape();

        assertExported(metrics, Shipped.alertQueries());
        assertThat(metrics.select("rookery_run_failures_total")).hasSize(6).allMatch(series -> series.value() == 0);
        assertThat(metrics.samples()).allMatch(series -> series.labels().containsKey("service"));
        assertThat(List.of("/", "/q/metrics", "/q/health", "/api/v1/projects"))
                .allSatisfy(path -> observed.metricsPort(0).get(path).expect(404));
    }

    @Test
    @Order(2)
    void workIsCountedUnderCappedNamesAndEveryPanelHasItsMetrics() {
        AtomicBoolean hasFailed = new AtomicBoolean();
        try (ToolServer shop = new ToolServer().tool("broken", call -> {
                    throw new IllegalStateException("Out of order");
                });
                ScriptedModel model = ScriptedModel.answering(call -> {
                    if (!hasFailed.getAndSet(true)) {
                        return Reply.error(500, "Busy");
                    }
                    return (call.input().startsWith("Use") && call.toolResults().isEmpty()
                                    ? Reply.toolCall("broken", Map.of()).thenToolCall("made_up_by_the_model", Map.of())
                                    : Reply.text("{\"score\": 0.5, \"reason\": \"Fair.\"}"))
                            .withUsage(100, 10);
                })) {
            TestProject project = TestProject.create(stack, model, """
                    providers: {scripted: {prices: {model: {input: 1000, output: 5000}}}}
                    guardrails: [{check: personalData, action: block}]
                    toolServers: {shop: {url: "%s"}}
                    entry: a
                    agents: {a: {tools: [shop]}, b: {}, c: {}, d: {}, e: {}}
                    """.formatted(shop.url()));
            Api ann = project.user("ann");
            String own = "{project=\"" + project.name() + "\"";

            ann.post("/runs", Map.of("input", "Use the tools")).ok();
            ann.post("/runs", Map.of("input", "Write to ann@example.com"));
            List.of("b", "c", "d", "e")
                    .forEach(agent -> ann.post("/runs", Map.of("input", "Hi", "agent", agent))
                            .ok());

            Metrics metrics = await("rookery_run_duration_seconds_count" + own, 6);
            assertThat(metrics.select("rookery_agent_runs_total" + own))
                    .map(series ->
                            series.labels().get("agent") + " " + series.labels().get("status") + " " + series.value())
                    .containsExactlyInAnyOrder(
                            "a completed 1.0",
                            "a failed 1.0",
                            "b completed 1.0",
                            "c completed 1.0",
                            "other completed 2.0");
            assertThat(metrics.select("rookery_tool_uses_total" + own + "status=\"failed\""))
                    .map(series -> series.labels().get("tool"))
                    .containsExactlyInAnyOrder("shop.broken", "invalid");
            Map.of(
                            "rookery_steps_total{kind=\"model\", status=\"completed\"}",
                            6.0,
                            "rookery_steps_total{kind=\"tool\", status=\"failed\"}",
                            1.0,
                            "rookery_tool_calls_total{status=\"failed\"}",
                            1.0,
                            "rookery_run_failures_total{cause=\"project\", code=\"guardrail_blocked\"}",
                            1.0,
                            "rookery_guardrail_hits_total" + own + ", check=\"personalData\", action=\"block\"}",
                            1.0,
                            "rookery_model_errors_total" + own + ", model=\"scripted/model\", code=\"model_error\"}",
                            1.0,
                            "rookery_model_call_seconds_count" + own,
                            7.0,
                            "rookery_model_first_token_seconds_count" + own,
                            6.0,
                            "rookery_tokens_total" + own + ", type=\"input\"}",
                            600.0,
                            "rookery_tokens_total" + own + ", type=\"output\"}",
                            60.0)
                    .forEach((selector, value) ->
                            assertThat(metrics.sum(selector)).as(selector).isEqualTo(value));
            assertThat(metrics.sum("rookery_cost_total" + own)).isCloseTo(0.9, within(1e-9));

            score(project, own);
            Metrics all = observed.scrape();
            assertExported(all, Shipped.dashboardQueries());
            assertThat(all.samples())
                    .as("the project's name is in no label but the capped one")
                    .filteredOn(series ->
                            series.labels().values().stream().anyMatch(value -> value.contains(project.name())))
                    .allMatch(series -> project.name().equals(series.labels().get("project")));
        }
    }

    @Test
    @Order(3)
    void theGaugesTellWhatWaitsAndWhy() {
        try (Gate gate = new Gate();
                ScriptedModel model =
                        ScriptedModel.answering(call -> Reply.held(gate).thenText("Done"))) {
            TestProject project = TestProject.create(stack, model, "{backlog: {active: 1}, agents: {clerk: {}}}");
            Api ann = project.user("ann").with("Prefer", "respond-async");
            Run first = ann.post("/runs", Map.of("input", "Runs")).ok().as(Run.class);
            gate.awaitArrivals(1);
            ann.post("/runs", Map.of("input", "Stands behind", "session", first.session()))
                    .ok();
            ann.post("/runs", Map.of("input", "Needs a place")).ok();
            Run held = ann.post("/runs", Map.of("input", "Was restored")).ok().as(Run.class);
            stack.query("insert into runtime.holds values (?)", held.id());
            stack.query("""
                    insert into runtime.outbox (project, partition, carrier, destination, payload, due, created_at)
                    select project, 0, 'results', 'gauged', '{}', due, now() - age from runtime.runs,
                        (values (null::timestamptz, interval '2 days'), ('infinity', interval '1 hour')) rows (due, age)
                    where id = ?""", first.id());

            Metrics metrics = await("rookery_dead_letters", 1);
            stack.query("delete from runtime.outbox where destination = 'gauged'");
            stack.query("delete from runtime.holds");
            gate.open();

            assertThat(Stream.of(
                                    "runs_running",
                                    "runs_queued",
                                    "runs_parked",
                                    "runs_waiting",
                                    "restored_runs_held",
                                    "outbox_rows{carrier=\"results\"}",
                                    "partitions_held",
                                    "database_up")
                            .map(gauge -> metrics.sum("rookery_" + gauge)))
                    .containsExactly(1.0, 1.0, 2.0, 0.0, 1.0, 1.0, 32.0, 1.0);
            assertThat(metrics.sum("rookery_queue_age_seconds")).isPositive();
            assertThat(metrics.sum("rookery_outbox_age_seconds")).isBetween(3600.0, 7200.0);
            await("rookery_agent_runs_total{project=\"" + project.name() + "\", status=\"completed\"}", 4);
        }
    }

    /** One case that passes, the same again on a revision that fails it, and a live run for the judge. */
    private void score(TestProject project, String own) {
        Api admin = project.admin();
        admin.put("/evals/live", Map.of("online", Map.of("sample", 1, "rubric", "It is fair.")))
                .ok();
        admin.put(
                        "/evals/core",
                        Map.of(
                                "agent",
                                "b",
                                "cases",
                                List.of(Map.of("input", "Hi", "expected", "Fair", "method", "contains"))))
                .ok();
        admin.post("/evals/core/runs", Map.of()).ok();
        project.save("{defaultModel: demo, agents: {b: {}}}").ok();
        admin.post("/evals/core/runs", Map.of()).ok();
        admin.post("/revisions/1/release", Map.of()).ok();
        admin.post("/runs", Map.of("input", "Hi")).ok();

        Metrics metrics = await("rookery_eval_score_sum" + own + ", suite=\"live\", kind=\"sample\"}", 0.5);
        assertThat(metrics.sum("rookery_eval_score_sum" + own + ", suite=\"core\"}"))
                .isEqualTo(1);
        assertThat(metrics.sum("rookery_eval_score_count" + own + ", suite=\"core\"}"))
                .isEqualTo(2);
        assertThat(metrics.sum("rookery_eval_regressions_total")).isEqualTo(1);
    }

    private Metrics await(String selector, double value) {
        Await.value(selector + " to be " + value, () -> observed.scrape().sum(selector), seen -> seen == value);
        return observed.scrape();
    }

    private static void assertExported(Metrics metrics, List<String> queries) {
        assertThat(queries).isNotEmpty().allSatisfy(query -> {
            Set<String> labels = new HashSet<>(Set.of("job", "instance"));
            assertThat(Shipped.selectorsIn(query)).isNotEmpty().allSatisfy(selector -> {
                assertThat(metrics.select(selector)).as(selector).isNotEmpty();
                metrics.select(selector)
                        .forEach(series -> labels.addAll(series.labels().keySet()));
            });
            assertThat(Shipped.labelsIn(query)).as(query).isSubsetOf(labels);
        });
    }
}
