package io.rookery.contracts.eval;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/** An agent that had a turn, or a tool that was called; {@code server} is that of a server's tool. */
public record RouteStep(
        StepKind kind, String name, @Nullable String server) {

    public enum StepKind {
        @JsonProperty("agent")
        AGENT,
        @JsonProperty("tool")
        TOOL
    }

    public String fullName() {
        return server == null ? name : server + "." + name;
    }

    public boolean isCalled(String written) {
        return written.equals(name) || written.equals(fullName());
    }
}
