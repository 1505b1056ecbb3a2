package io.rookery.contracts.eval;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One conversation that a case has led to.
 *
 * @param score null if it could not be scored, for which {@code reason} gives the cause
 * @param run its last run, if one was started
 * @param unrecorded the calls that no recording answered, and that were not made
 * @param cost of all its turns
 * @param seconds that its last turn took
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record CaseTry(
        @Nullable Double score,
        String reason,
        @Nullable UUID run,
        @Nullable JsonNode output,
        List<RouteStep> route,
        List<RecordedCall> unrecorded,
        @Nullable BigDecimal cost,
        @Nullable Double seconds) {}
