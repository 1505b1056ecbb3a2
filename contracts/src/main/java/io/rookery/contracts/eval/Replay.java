package io.rookery.contracts.eval;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.rookery.contracts.run.RunStatus;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Real conversations, run again against one revision. It holds none of their words.
 *
 * @param costBefore with {@code costAfter}, of the conversations that have been replayed; null when a model has no price
 * @param conversations empty in a list of replays
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record Replay(
        UUID id,
        int revision,
        EvalStatus status,
        int done,
        int total,
        int answersChanged,
        int routesChanged,
        int unrecorded,
        int errors,
        @Nullable BigDecimal costBefore,
        @Nullable BigDecimal costAfter,
        Instant createdAt,
        @Nullable Instant endedAt,
        List<ReplayedConversation> conversations) {

    /** {@code number} counts from 1. {@code error} says why it could not be replayed. */
    public record ReplayedConversation(
            int number, List<ReplayedTurn> turns, @Nullable String error) {}

    /** {@code unrecorded} names the tools whose calls had no recording, and were not made. */
    public record ReplayedTurn(
            ReplaySide before,
            ReplaySide after,
            boolean answerChanged,
            boolean routeChanged,
            List<String> unrecorded) {}

    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record ReplaySide(
            UUID run,
            int revision,
            RunStatus status,
            List<RouteStep> route,
            @Nullable BigDecimal cost) {}
}
