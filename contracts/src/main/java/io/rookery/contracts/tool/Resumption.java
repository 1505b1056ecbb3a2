package io.rookery.contracts.tool;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How a call goes on once its user has answered. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Resumption.Anew.class, name = "anew"),
    @JsonSubTypes.Type(value = Resumption.NextRound.class, name = "nextRound"),
    @JsonSubTypes.Type(value = Resumption.Held.class, name = "held")
})
public sealed interface Resumption {
    /** Nothing has run. The call is made under a new key, or not at all if the user declines. */
    record Anew() implements Resumption {}

    /** The server has ended its request, and takes another with the responses and its {@code state}. */
    record NextRound(@Nullable String state) implements Resumption {}

    /** The server's request is still open. The reply goes to that call's key, for the question with this serial. */
    record Held(UUID key, long serial) implements Resumption {}
}
