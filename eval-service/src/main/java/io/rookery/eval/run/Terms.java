package io.rookery.eval.run;

import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.json.Json;
import io.rookery.eval.suite.Suite;
import io.rookery.eval.work.Evaluation;
import org.jspecify.annotations.Nullable;

/**
 * What an eval run is held to: its suite's settings when it began.
 *
 * @param baseline the revision that was live
 */
record Terms(EvalRun.EvalCause cause, @Nullable Integer baseline, Suite.@Nullable GateRules gate, double alertDrop) {

    static Terms of(Evaluation evaluation) {
        return Json.read(evaluation.terms(), Terms.class);
    }
}
