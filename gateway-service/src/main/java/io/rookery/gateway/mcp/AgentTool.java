package io.rookery.gateway.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.projectfile.spec.AgentSpec;

/** An agent as a tool. */
record AgentTool(String name, String description, ObjectNode inputSchema, ObjectNode outputSchema) {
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

    static String nameOf(ExposedAgent agent) {
        return "call_" + agent.name() + "_agent";
    }

    static AgentTool of(ExposedAgent agent) {
        AgentSpec spec = agent.spec();
        String description = spec.description().isBlank()
                ? "Sends a message to the agent " + agent.name() + "."
                : spec.description();
        String format =
                spec.inputSchema() == null ? "" : "\nmessage must be JSON that fits this schema: " + spec.inputSchema();
        return new AgentTool(nameOf(agent), description + format, INPUT, OUTPUT);
    }
}
