package io.rookery.contracts.eval;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One suite, run against one revision. The figures count the cases that have ended.
 *
 * @param version the suite's
 * @param total with {@code done}, counts each repeat of a case
 * @param score the mean of the cases that have one, from 0 to 1; null if none has
 * @param passRate the share of all cases that passed; an error does not pass
 * @param cost of the team's runs, without the judge's; null when a model has no price
 * @param verdict once a run of a gating suite has completed
 * @param cases empty in a list of runs
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record EvalRun(
        UUID id,
        String suite,
        int version,
        int revision,
        EvalCause cause,
        EvalStatus status,
        int done,
        int total,
        @Nullable Double score,
        @Nullable Double passRate,
        int passed,
        int failed,
        int errors,
        @Nullable BigDecimal cost,
        @Nullable GateVerdict verdict,
        @Nullable Regression alert,
        Instant createdAt,
        @Nullable Instant endedAt,
        List<CaseResult> cases) {

    public enum EvalCause {
        @JsonProperty("request")
        REQUEST,
        /** A save has left a draft that waits for this suite. */
        @JsonProperty("gate")
        GATE,
        /** Another run needs the live revision's score. */
        @JsonProperty("baseline")
        BASELINE
    }
}
