package io.rookery.gateway.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.RunStatus;
import io.rookery.contracts.tool.CallableTool;
import io.rookery.contracts.tool.DirectCall;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.gateway.door.RequestSpans;
import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.Runs;
import io.rookery.projectfile.spec.ToolSetSpec;
import io.smallrye.mutiny.Multi;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tool of a set.
 *
 * @param reference what the project file calls it; null for the tool that fetches the results of the others
 */
record PublishedTool(
        ExposedAgent agent,
        Description description,
        @Nullable String reference,
        Runs runs) implements OfferedTool {

    /** A tool's arguments are its own, so the handle of a slow call needs a tool to itself. */
    private static final Description FETCHING = new Description(
            "rookery_get_result",
            "Gives the result of an earlier call that was still under way, or waited for a person.",
            Json.read("""
                    {"type": "object", "required": ["run_id"], "properties":
                     {"run_id": {"type": "string", "description": "From the result of that call."}}}""", ObjectNode.class),
            null);

    private static final String HEADER_KEYWORD = "x-mcp-header";

    record Handle(@JsonProperty("run_id") @Nullable String run) {}

    static List<OfferedTool> allOf(ExposedAgent set, List<CallableTool> tools, Runs runs) {
        Stream<OfferedTool> own = tools.stream()
                .filter(tool -> !tool.name().equals(FETCHING.name()))
                .map(tool -> new PublishedTool(set, describe(tool), tool.reference(), runs));
        return Stream.concat(own, Stream.of(new PublishedTool(set, FETCHING, null, runs)))
                .toList();
    }

    @Override
    public Optional<String> runToFetch(ToolCall call) {
        return reference != null
                ? Optional.empty()
                : Optional.of(requireNonNullElse(call.arguments(Handle.class).run(), ""));
    }

    @Override
    public Multi<RunNews> begin(RoutingContext request, ToolCall call) {
        JsonNode input = Json.MAPPER.valueToTree(new DirectCall(requireNonNull(reference), call.arguments()));
        return runs.start(
                agent.project(),
                agent.caller(),
                agent.inSession(input, null),
                call.idempotencyKey(),
                RequestSpans.of(request));
    }

    /** The content is the tool's alone. What is not its result yet counts as an error, lest a program take it for that. */
    @Override
    public ToolResult resultOf(Standing standing) {
        ObjectNode whole = ToolSetSpec.isMeantBy(standing.run().agent())
                        && standing.summary().output() instanceof ObjectNode parts
                ? parts
                : null;
        return new ToolResult(
                whole == null
                        ? List.of(ToolResult.text(standing.text()))
                        : whole.path("content").valueStream().toList(),
                whole == null ? null : whole.get("structuredContent"),
                standing.status() != RunStatus.COMPLETED,
                new ToolResult.Meta(standing.run().session(), standing.run().id(), standing.status()));
    }

    @Override
    public String howToFetch(String run) {
        return "Do not repeat the call. To get its result, call " + FETCHING.name() + " with run_id " + run + ".";
    }

    private static Description describe(CallableTool tool) {
        ObjectNode schema = tool.inputSchema().deepCopy();
        dropHeaderMarks(schema);
        return new Description(tool.name(), tool.description(), schema, null);
    }

    /** They ask for headers on the way to the tool's own server, which Rookery's clients do not talk to. */
    private static void dropHeaderMarks(JsonNode schema) {
        for (JsonNode property : schema.path("properties")) {
            if (property instanceof ObjectNode marked) {
                dropHeaderMarks(marked.without(HEADER_KEYWORD));
            }
        }
    }
}
