package io.rookery.bridge.a2a;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.bridge.remote.Access;
import io.rookery.bridge.remote.Addresses;
import io.rookery.bridge.remote.ListedTool;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.ToolListing;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a remote agent says of itself.
 *
 * @param tenant to be repeated in each request; may be empty
 */
record AgentCard(String endpoint, String tenant, ListedTool tool) {
    private static final String WELL_KNOWN = "/.well-known/agent-card.json";
    private static final int MAX_DESCRIPTION_LENGTH = 2000;

    private static final ObjectNode TASK = Json.read("""
            {"type": "object", "required": ["task"], "properties": {"task": {"type": "string",
              "description": "The whole task, with every fact it needs: the agent sees nothing else"}}}""", ObjectNode.class);

    /** The project gives the card's own address, or the one that it lies under. */
    static String addressOf(String url) {
        return Addresses.pathOf(url).endsWith(".json")
                ? url
                : Addresses.originOf(url) + Addresses.pathOf(url) + WELL_KNOWN;
    }

    static AgentCard of(Access access, JsonNode card) {
        JsonNode offer = card.path("supportedInterfaces")
                .valueStream()
                .filter(candidate -> candidate.path("protocolBinding").asText().equalsIgnoreCase("JSONRPC")
                        && candidate.path("protocolVersion").asText().startsWith("1."))
                .findFirst()
                .orElseThrow(() -> ServerFailure.notRun("its card offers no JSON-RPC interface of A2A 1.0"));
        String name = access.server().name();
        String description = card.path("skills")
                .valueStream()
                .map(skill -> skill.path("description").asText(""))
                .filter(skill -> !skill.equals(card.path("description").asText()))
                .collect(Collectors.joining(
                        " ",
                        "Give " + name + " a task and get its result. "
                                + card.path("description").asText("") + " ",
                        ""));
        return new AgentCard(
                Addresses.onSameOrigin(
                        access.server().address(), offer.path("url").asText()),
                offer.path("tenant").asText(""),
                new ListedTool(
                        new ToolListing.Tool(
                                "delegate_to_" + name,
                                access.excerpt(description, MAX_DESCRIPTION_LENGTH),
                                TASK,
                                false),
                        false,
                        Map.of()));
    }
}
