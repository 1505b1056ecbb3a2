package io.rookery.runtime.core.frame;

/** A frame that the shell performs. It is closed by its result. */
public interface Step extends Frame {
    @Override
    default boolean isAwaitedOutside() {
        return true;
    }
}
