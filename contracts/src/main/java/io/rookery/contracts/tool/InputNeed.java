package io.rookery.contracts.tool;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a call needs from its user before it can go on.
 *
 * @param expiresAt when a call that is held open stops waiting
 */
public record InputNeed(
        Resumption resumption, List<Ask> asks, @Nullable Instant expiresAt) {
    public InputNeed(Resumption resumption, List<Ask> asks) {
        this(resumption, asks, null);
    }
    /**
     * One thing that is asked.
     *
     * @param id its name in the reply
     * @param schema of a form: an object whose properties are its fields
     * @param link what the user must open
     */
    public record Ask(
            String id,
            Mode mode,
            String message,
            @Nullable ObjectNode schema,
            @Nullable String link) {}

    public enum Mode {
        @JsonProperty("form")
        FORM,
        /** Something that the user does on the server's own page. */
        @JsonProperty("link")
        LINK,
        /** Rookery lacks the user's credential for the server. */
        @JsonProperty("connection")
        CONNECTION
    }
}
