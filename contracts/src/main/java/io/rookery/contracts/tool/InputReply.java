package io.rookery.contracts.tool;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The user's responses to an {@link InputNeed}, by the ids of its asks. */
public record InputReply(Resumption resumption, Map<String, Response> responses) {
    /** The field of {@code content} with what the user has written to an ask that is no form. */
    public static final String WORDS = "text";

    /** As MCP writes the result of an elicitation. */
    public record Response(Action action, @Nullable ObjectNode content) {
        public static final Response DECLINED = new Response(Action.DECLINE, null);
        public static final Response UNANSWERED = new Response(Action.CANCEL, null);

        public String words() {
            return content == null ? "" : content.path(WORDS).asText();
        }
    }

    public enum Action {
        @JsonProperty("accept")
        ACCEPT,
        @JsonProperty("decline")
        DECLINE,
        @JsonProperty("cancel")
        CANCEL
    }
}
