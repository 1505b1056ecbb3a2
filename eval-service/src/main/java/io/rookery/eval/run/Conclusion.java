package io.rookery.eval.run;

import io.rookery.contracts.eval.GateVerdict;
import io.rookery.contracts.eval.Regression;
import io.rookery.eval.score.Score;
import io.rookery.eval.suite.Suite;
import io.rookery.eval.work.Evaluation;
import org.jspecify.annotations.Nullable;

/** What is kept of an eval run that has completed. */
record Conclusion(
        Tally tally,
        @Nullable GateVerdict verdict,
        @Nullable Regression alert) {

    static final Conclusion NONE = new Conclusion(Tally.NOTHING, null, null);

    /** {@code pass} says why a gate opens, or else why not. */
    record Finding(boolean pass, String reason) {}

    static Conclusion of(Evaluation evaluation) {
        return evaluation.outcomeAs(Conclusion.class).orElse(NONE);
    }

    /** {@code baseline} is the live revision's tally, or null if there is no other live revision to compare with. */
    static Finding ofGate(Suite.GateRules gate, Tally tally, @Nullable Tally baseline) {
        if (tally.errors() > 0) {
            return new Finding(false, tally.errors() + " of its cases could not be scored.");
        }
        Double score = tally.score();
        if (score == null) {
            return new Finding(false, "It has no cases, and an empty suite never passes.");
        }
        if (gate.minScore() != null && score < gate.minScore()) {
            return new Finding(false, "It scored " + score + ", and the gate needs " + gate.minScore() + ".");
        }
        // Where nothing is live, or that scores 0 too, there is no drop to hold it back.
        if (gate.minScore() == null && score == 0) {
            return new Finding(false, "It scored 0.");
        }
        if (gate.maxDrop() != null && baseline != null) {
            Double before = baseline.score();
            if (before == null || baseline.errors() > 0) {
                return new Finding(
                        false,
                        "The live revision could not be scored, so the drop is unknown. Run the suite again, or have an owner override the gate.");
            }
            if (Score.rounded(before - score) > gate.maxDrop()) {
                return new Finding(
                        false,
                        "It scored " + score + " against the live revision's " + before
                                + ", and the gate allows a drop of " + gate.maxDrop() + ".");
            }
        }
        return new Finding(true, "It scored " + score + ".");
    }
}
