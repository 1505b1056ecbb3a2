package io.rookery.runtime.core.frame;

import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.tool.PlannedCall;

/** A call that a plan, a cerebellum or the run's caller has made up. The frame above it has been counted as the step. */
public record DirectUse(PlannedCall call) implements Use {
    @Override
    public PlannedCall callIn(RunState run) {
        return call;
    }
}
