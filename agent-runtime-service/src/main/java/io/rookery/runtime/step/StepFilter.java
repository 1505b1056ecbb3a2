package io.rookery.runtime.step;

import io.rookery.runtime.core.Input;
import io.smallrye.mutiny.Uni;
import java.util.function.Function;

/**
 * What may veto or alter a step. These beans form one chain around every step, the one with the highest
 * {@code @Priority} outermost. A step that is dispatched again, or waits out an outage, passes through it again.
 */
public interface StepFilter {
    /** To veto, give an outcome without asking {@code rest}. Ask it on the event loop that this is called on. */
    Uni<Input.StepEnded> around(StepCall call, Function<StepCall, Uni<Input.StepEnded>> rest);

    /** The call as {@link #around} passes it on, for looking back at what a model was asked. It has no effects. */
    default Uni<StepCall> rehearse(StepCall call) {
        return Uni.createFrom().item(call);
    }
}
