package io.rookery.runtime.step;

import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.core.Input;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.state.SessionState;
import java.util.function.BooleanSupplier;

/** A step that is about to be performed, with the revision of its run. */
public record StepCall(SessionState state, Node step, ProjectSpec spec, Censor censor, BooleanSupplier tenure) {
    public StepCall under(Censor other) {
        return new StepCall(state, step, spec, other, tenure);
    }

    public RunState run() {
        return state.lastRun();
    }

    /** The report of a step that has spent nothing. */
    public Input.StepEnded endsAs(Outcome outcome) {
        return new Input.StepEnded(run().id(), step.id(), outcome, null);
    }
}
