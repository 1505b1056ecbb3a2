package io.rookery.config.gate;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.rookery.contracts.eval.GateTerms;
import io.rookery.contracts.eval.GateVerdict;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a revision stands with one gating suite.
 *
 * @param verdict the latest, which an {@code outdated} one is too
 */
public record GateStanding(
        String suite,
        GateState state,
        String reason,
        @Nullable GateVerdict verdict) {

    public enum GateState {
        @JsonProperty("untested")
        UNTESTED,
        /** The suite or the live revision has changed since the verdict. */
        @JsonProperty("outdated")
        OUTDATED,
        @JsonProperty("failed")
        FAILED,
        @JsonProperty("passed")
        PASSED
    }

    /** For an {@code automatic} release, every verdict must have been reached against the revision that is live. */
    static GateStanding of(GateTerms gate, @Nullable GateVerdict verdict, @Nullable Integer live, boolean automatic) {
        String suite = gate.suite();
        if (verdict == null) {
            return new GateStanding(suite, GateState.UNTESTED, "It has not finished a run on this revision.", null);
        }
        if (verdict.version() != gate.version()) {
            return new GateStanding(
                    suite, GateState.OUTDATED, "It has changed since it ran on this revision.", verdict);
        }
        if ((automatic || gate.rule() == GateTerms.Rule.RELATIVE) && !Objects.equals(verdict.baseline(), live)) {
            return new GateStanding(
                    suite, GateState.OUTDATED, "Another revision has gone live since it ran on this one.", verdict);
        }
        return new GateStanding(
                suite, verdict.passed() ? GateState.PASSED : GateState.FAILED, verdict.reason(), verdict);
    }

    public boolean blocks() {
        return state != GateState.PASSED;
    }

    public boolean lacksVerdict() {
        return state == GateState.UNTESTED || state == GateState.OUTDATED;
    }
}
