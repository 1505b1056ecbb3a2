package io.rookery.projectfile.spec;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** A protocol of other people's making, in which an agent can be exposed. */
public enum Door {
    MCP,
    OPENAI,
    A2A,
    AGUI;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
