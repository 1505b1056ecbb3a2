package io.rookery.projectfile.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A server of tools, at a {@code url} or started from the operator's list. {@code headers} and {@code env} may refer to
 * secrets and to the user.
 *
 * @param stdio the name of a program on the operator's list
 * @param tools rules for some of its tools, by their names on the server
 */
public record ToolServerSpec(
        Boolean enabled,
        Speaks protocol,
        @Nullable String url,
        @Nullable String stdio,
        Map<String, String> headers,
        Map<String, String> env,
        @Nullable AuthSpec auth,
        Integer timeoutSeconds,
        Map<String, ToolRules> tools) {

    public enum Speaks {
        @JsonProperty("mcp")
        MCP,
        /** An agent, whose one tool gives it a task. */
        @JsonProperty("a2a")
        A2A
    }

    public ToolServerSpec {
        enabled = requireNonNullElse(enabled, true);
        protocol = requireNonNullElse(protocol, Speaks.MCP);
        timeoutSeconds = requireNonNullElse(timeoutSeconds, 300);
    }

    public ToolRules rulesOf(String tool) {
        return tools.getOrDefault(tool, ToolRules.NONE);
    }

    public boolean authenticatesBy(AuthSpec.Type type) {
        return auth != null && auth.type() == type;
    }
}
