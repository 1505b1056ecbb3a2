package io.rookery.gateway.mcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.gateway.dialect.Notices;
import io.rookery.gateway.dialect.Turns;
import io.rookery.kit.http.Ids;
import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.Runs;
import io.rookery.projectfile.spec.AgentSpec;
import io.smallrye.mutiny.Multi;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An agent as a tool. */
record AgentTool(ExposedAgent agent, Runs runs, Turns turns) implements OfferedTool {
    private static final ObjectNode INPUT = Json.read("""
            {"type": "object", "required": ["message"], "properties": {
              "message": {"type": "string", "description": "What to tell the agent."},
              "session_id": {"type": "string", "description": "From an earlier result, to go on with that conversation."},
              "run_id": {"type": "string", "description": "From a result that was not final, to fetch that run. message is then ignored."}}}""", ObjectNode.class);
    private static final ObjectNode OUTPUT = Json.read("""
            {"type": "object", "required": ["session_id", "run_id", "status"], "properties": {
              "session_id": {"type": "string"}, "run_id": {"type": "string"}, "status": {"type": "string"},
              "output": {"description": "The answer, once status is completed."},
              "error": {"type": "object"}, "notice": {"type": "string"}, "link": {"type": "string"}}}""", ObjectNode.class);

    record Arguments(
            @Nullable JsonNode message,
            @JsonProperty("session_id") @Nullable String session,
            @JsonProperty("run_id") @Nullable String run) {

        // Models fill an optional argument with an empty string.
        Arguments {
            session = session == null || session.isBlank() ? null : session;
            run = run == null || run.isBlank() ? null : run;
        }
    }

    @Override
    public Description description() {
        AgentSpec spec = agent.spec();
        String description = spec.description().isBlank()
                ? "Sends a message to the agent " + agent.name() + "."
                : spec.description();
        String format =
                spec.inputSchema() == null ? "" : "\nmessage must be JSON that fits this schema: " + spec.inputSchema();
        return new Description("call_" + agent.name() + "_agent", description + format, INPUT, OUTPUT);
    }

    @Override
    public Optional<String> runToFetch(ToolCall call) {
        return Optional.ofNullable(call.arguments(Arguments.class).run());
    }

    /** Answers the question that the session waits on, or else starts a run. */
    @Override
    public Multi<RunNews> begin(RoutingContext request, ToolCall call) {
        Arguments given = call.arguments(Arguments.class);
        JsonNode message = given.message();
        if (message == null || message.isNull() || Json.text(message).isBlank()) {
            throw ProblemException.invalid("message is missing or empty.");
        }
        String key = call.idempotencyKey();
        Supplier<Multi<RunNews>> start =
                () -> turns.start(request, agent, agent.inSession(message, given.session()), key);
        return given.session() == null
                ? start.get()
                : runs.replyOr(
                        agent.project(),
                        agent.caller(),
                        Ids.parse(given.session(), "session"),
                        Json.text(message),
                        key,
                        start);
    }

    /** Some clients show a model only the text and others only the structure, so each tells it all. */
    @Override
    public ToolResult resultOf(Standing standing) {
        Standing told = standing.question()
                .map(question -> standing.saying(
                        Notices.of(question) + "\nTo answer, call this tool again with the session_id."))
                .orElse(standing);
        return new ToolResult(
                List.of(
                        ToolResult.text(told.text()),
                        ToolResult.text("session_id: " + told.run().session())),
                Json.MAPPER.valueToTree(told.summary()),
                told.hasFailed(),
                null);
    }

    @Override
    public String howToFetch(String run) {
        return "To get the result, call this tool again with run_id " + run + ".";
    }
}
