package io.rookery.contracts.eval;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * What a tool answers in a rehearsal.
 *
 * @param tool {@code server.tool}, the tool's name alone, or {@code ask_user}
 * @param arguments left out, it answers whatever the arguments are
 * @param error whether the call fails, with {@code result} as its message
 */
public record RecordedCall(
        String tool,
        @Nullable ObjectNode arguments,
        JsonNode result,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean error) {
    public static final String ASK_USER = "ask_user";
}
