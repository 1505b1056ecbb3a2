package io.rookery.runtime.trigger;

/** Keeps one {@link Watch} on this replica. Two may overlap at a handover, and then store the same runs. */
abstract class Watcher {
    private volatile LiveTrigger trigger;
    private volatile boolean stopped;

    Watcher(LiveTrigger trigger) {
        this.trigger = trigger;
    }

    abstract void start();

    /** Ends what it is waiting for. */
    abstract void interrupt();

    final void stop() {
        stopped = true;
        interrupt();
    }

    final void update(LiveTrigger revised) {
        trigger = revised;
    }

    final LiveTrigger trigger() {
        return trigger;
    }

    final boolean isStopped() {
        return stopped;
    }
}
