package io.rookery.projectfile.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tools that callers may use without an agent. Toward runs a set is an agent without a model, whose input is one call,
 * so that all which holds for a run holds for that call.
 *
 * @param tools each a built-in that needs no agent, a whole server, or {@code server.tool}
 * @param roles of which a caller needs one; with none, any member of the project may use it
 */
public record ToolSetSpec(Boolean enabled, String description, List<String> tools, List<String> roles) {

    /** The set that every project has for its editors: all of its tools. */
    public static final String FOR_EDITORS = "rookery:tools";

    private static final String PREFIX = "tools:";

    private static final ObjectNode CALL = Json.read("""
            {"type": "object", "required": ["tool"], "additionalProperties": false,
             "properties": {"tool": {"type": "string", "maxLength": 255}, "arguments": {"type": "object"}}}""", ObjectNode.class);

    public ToolSetSpec {
        enabled = requireNonNullElse(enabled, true);
        description = requireNonNullElse(description, "");
    }

    /** What runs call the set of this name. No agent of a file can be called so. */
    public static String agentOf(String name) {
        return PREFIX + name;
    }

    public static boolean isMeantBy(String agent) {
        return agent.startsWith(PREFIX) || agent.equals(FOR_EDITORS);
    }

    static @Nullable ToolSetSpec meantBy(String agent, ProjectSpec project) {
        if (!agent.equals(FOR_EDITORS)) {
            return project.toolSets().get(agent.substring(PREFIX.length()));
        }
        List<String> all = Stream.concat(ToolReference.STANDALONE.stream(), project.toolServers().keySet().stream())
                .toList();
        return new ToolSetSpec(true, "", all, List.of(Caller.EDITOR, Caller.OWNER));
    }

    AgentSpec asAgent() {
        return Json.MAPPER.convertValue(
                Json.MAPPER.<ObjectNode>valueToTree(this).set("inputSchema", CALL), AgentSpec.class);
    }
}
