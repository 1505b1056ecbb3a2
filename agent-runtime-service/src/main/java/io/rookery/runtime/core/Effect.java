package io.rookery.runtime.core;

public sealed interface Effect {
    /** Make the call of this {@link io.rookery.runtime.core.frame.Step}, and come back with its outcome. */
    record Perform(int frame) implements Effect {}

    /** Nobody wants the outcome of this frame any more, for which something outside is at work or waits. */
    record Abandon(int frame) implements Effect {}
}
