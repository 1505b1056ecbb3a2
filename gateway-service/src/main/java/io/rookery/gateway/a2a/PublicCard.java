package io.rookery.gateway.a2a;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.projectfile.spec.AgentSpec;
import java.util.List;

/** What A2A tells of an agent. Its version is the project's live revision. */
record PublicCard(
        String name,
        String description,
        String version,
        List<Endpoint> supportedInterfaces,
        Capabilities capabilities,
        JsonNode securitySchemes,
        JsonNode securityRequirements,
        List<String> defaultInputModes,
        List<String> defaultOutputModes,
        List<Skill> skills) {
    static final String PROTOCOL_VERSION = "1.0";

    private static final JsonNode SCHEMES = Json.read("""
            {"bearer": {"httpAuthSecurityScheme": {"scheme": "Bearer"}}}""", JsonNode.class);
    private static final JsonNode REQUIREMENTS = Json.read("""
            [{"schemes": {"bearer": {"list": []}}}]""", JsonNode.class);
    private static final List<String> MODES = List.of("text/plain", "application/json");

    record Endpoint(String url, String protocolBinding, String protocolVersion) {}

    record Capabilities(boolean streaming, boolean pushNotifications) {}

    record Skill(String id, String name, String description, List<String> tags, List<String> examples) {}

    static PublicCard of(ExposedAgent agent, String origin) {
        String name = agent.name();
        AgentSpec spec = agent.spec();
        String description = spec.description().isBlank() ? "The agent " + name : spec.description();
        return new PublicCard(
                name,
                description,
                Integer.toString(agent.project().liveRevision().number()),
                List.of(new Endpoint(
                        origin + "/a2a/" + agent.project().name() + "/" + name, "JSONRPC", PROTOCOL_VERSION)),
                new Capabilities(true, false),
                SCHEMES,
                REQUIREMENTS,
                MODES,
                MODES,
                List.of(new Skill(
                        name,
                        name,
                        description,
                        spec.keywords().isEmpty() ? List.of(name) : spec.keywords(),
                        spec.examples())));
    }
}
