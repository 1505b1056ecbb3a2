package io.rookery.system.observability;

import static io.rookery.system.observability.TracedTeam.CALLER;
import static io.rookery.system.observability.TracedTeam.PRIVATE;
import static io.rookery.system.observability.TracedTeam.RUNTIME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.system.observability.Collector.Span;
import io.rookery.system.support.Await;
import io.rookery.system.support.Stack;
import io.rookery.system.support.Tasks;
import io.rookery.system.support.TestProject;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** OpenTelemetry traces, and the log's lines about a run. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class Traces {
    private final Stack stack;
    private final Observed observed;
    private final Collector collector;
    private final TracedTeam team;
    private final TestProject project;
    private String trace;

    protected Traces(Stack stack, Observed observed) {
        this.stack = stack;
        this.observed = observed;
        collector = observed.collector;
        team = observed.teamOn(stack);
        project = team.project;
    }

    @Test
    @Order(1)
    void aRunStaysInItsCallersTraceThroughAWaitMailTheBridgeAndACrash() {
        trace = team.trace;
        Run run = team.finish();

        String expected = """
                gateway-service: POST runs
                  agent-runtime-service: accept request
                    agent-runtime-service: run
                      agent-runtime-service: invoke_agent clerk
                        agent-runtime-service: chat model
                        agent-runtime-service: execute_tool shop.refund
                          agent-runtime-service: wait approval
                          agent-runtime-service: call shop.refund
                            mcp-bridge-service: tools/call refund
                        agent-runtime-service: chat model
                        agent-runtime-service: execute_tool send_email
                          agent-runtime-service: mail auditor
                            agent-runtime-service: accept mail
                              agent-runtime-service: run
                                agent-runtime-service: invoke_agent auditor
                                  agent-runtime-service: chat model
                                  agent-runtime-service: execute_tool shop.audit (tool_failed)
                                    agent-runtime-service: call shop.audit (tool_failed)
                                      mcp-bridge-service: tools/call audit (tool_error)
                                  agent-runtime-service: chat model
                        agent-runtime-service: chat model
                """;
        List<Span> spans = awaitTree(expected);
        Span root = named("run").get(0);
        Span firstCall = named("chat model").get(0);
        assertThat(root.instance()).as("the process that ended the run").isNotEqualTo(firstCall.instance());
        assertThat(named("invoke_agent clerk").get(0).start()).isBetween(root.start(), firstCall.start());
        assertThat(named("wait approval").get(0).start())
                .isLessThan(named("POST runs").get(0).end());
        assertThat(firstCall.attributes())
                .containsEntry("gen_ai.operation.name", "chat")
                .containsEntry("gen_ai.provider.name", "scripted")
                .containsEntry("gen_ai.request.model", "model")
                .containsEntry("gen_ai.conversation.id", run.session().toString())
                .containsEntry("gen_ai.usage.input_tokens", "70")
                .containsEntry("gen_ai.usage.output_tokens", "7")
                .containsEntry("rookery.run.id", run.id().toString())
                .containsEntry("rookery.project", project.name())
                .containsKey("gen_ai.response.time_to_first_chunk");
        assertThat(named("chat model"))
                .map(span -> span.attributes().get("rookery.dispatch"))
                .containsExactly("1", "1", "2", "1", "1");
        assertThat(team.shop.calls().get(0).meta().path("traceparent").asText())
                .isEqualTo(
                        "00-" + trace + "-" + named("tools/call refund").get(0).id() + "-01");
        assertThat(spans).noneMatch(span -> span.whole().contains(PRIVATE));
        assertThat(observed.scrapeRuntime().sum("rookery_recoveries_total")).isPositive();
        assertThat(messagesOf(named("run").get(1))).anyMatch(line -> line.matches("INFO .* taken over"));
    }

    @Test
    @Order(2)
    void aTasksHeaderIsContinuedAndItsFailureIsLoggedWithItsIds() {
        trace = UUID.randomUUID().toString().replace("-", "");
        String unsampled = UUID.randomUUID().toString().replace("-", "");
        try (Tasks tasks = new Tasks(stack, project)) {
            tasks.send(
                    Map.of("id", "quiet", "input", PRIVATE, "agent", "desk"),
                    parent("00-" + unsampled + "-" + CALLER + "-00"));
            tasks.send(Map.of("id", "odd", "input", PRIVATE, "agent", "desk"), parent("nonsense"));
            tasks.await("quiet", "failed");
            tasks.await("odd", "failed");
            tasks.send(
                    Map.of("id", "traced", "input", PRIVATE, "agent", "desk"),
                    parent("00-" + trace + "-" + CALLER + "-01"));
        }

        List<Span> spans = awaitTree("""
                agent-runtime-service: accept task
                  agent-runtime-service: run (model_error)
                    agent-runtime-service: invoke_workflow desk (model_error)
                      agent-runtime-service: invoke_agent writer (model_error)
                        agent-runtime-service: chat model (model_error)
                """);
        assertThat(spans).noneMatch(span -> span.whole().contains(PRIVATE));
        assertThat(collector.spansOf(unsampled)).isEmpty();
        String subject =
                "Run " + named("run").get(0).attributes().get("rookery.run.id") + " of project " + project.name();
        assertThat(messagesOf(named("run").get(0)))
                .containsExactly(
                        "DEBUG " + subject + " is running",
                        "INFO " + subject + " got model_error from scripted/model",
                        "INFO " + subject + " has failed with model_error");
        assertThat(List.of("gateway", "config", RUNTIME, "mcp-bridge", "eval"))
                .allSatisfy(name -> assertThat(linesOf(name)).isNotEmpty().allSatisfy(line -> {
                    assertThat(line.path("service").asText()).isEqualTo(name + "-service");
                    assertThat(line.path("level").asText().equals("DEBUG")
                                    && !line.path("logger").asText().startsWith("io.rookery."))
                            .as("a library's debugging: %s", line)
                            .isFalse();
                }));
    }

    private List<Span> awaitTree(String expected) {
        Await.value("the whole trace", this::tree, expected::equals);
        List<Span> spans = collector.spansOf(trace);
        assertThat(spans).as("no span stands outside the tree").hasSize((int)
                expected.lines().count());
        return spans;
    }

    private String tree() {
        return tree(collector.spansOf(trace), CALLER, "");
    }

    private static String tree(List<Span> spans, String parent, String indent) {
        return spans.stream()
                .filter(span -> span.parent().equals(parent))
                .map(span -> indent + span.service() + ": " + span.name()
                        + (span.attributes().containsKey("error.type")
                                ? " (" + span.attributes().get("error.type") + ")"
                                : "")
                        + "\n" + tree(spans, span.id(), indent + "  "))
                .collect(Collectors.joining());
    }

    private List<Span> named(String name) {
        return collector.spansOf(trace).stream()
                .filter(span -> span.name().equals(name))
                .toList();
    }

    private List<String> messagesOf(Span run) {
        return linesOf(RUNTIME).stream()
                .filter(line ->
                        line.at("/mdc/run_id").asText().equals(run.attributes().get("rookery.run.id"))
                                && line.at("/mdc/trace_id").asText().equals(trace))
                .map(line ->
                        line.path("level").asText() + " " + line.path("message").asText())
                .toList();
    }

    /** The last may be half written. */
    private List<JsonNode> linesOf(String process) {
        String log = stack.log(process);
        return log.substring(0, log.lastIndexOf('\n'))
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .toList();
    }

    private static RecordHeader parent(String value) {
        return new RecordHeader("traceparent", value.getBytes(UTF_8));
    }
}
