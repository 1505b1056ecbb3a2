package io.rookery.contracts.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a project's work stands.
 *
 * @param paused whether an editor has stopped tasks from starting
 * @param intakePaused whether so many tasks are queued that their topic is read no further
 * @param active root runs at work, of which {@code activeTasks} are tasks
 * @param postponedTasks those that wait for a budget or a provider, and keep their places among the tasks
 * @param queued runs that have not started, of which {@code queuedTasks} are tasks
 */
public record BacklogState(
        boolean paused,
        boolean intakePaused,
        long active,
        long activeTasks,
        long postponedTasks,
        long queued,
        long queuedTasks,
        @Nullable Instant oldestQueuedAt,
        @Nullable Long oldestQueuedSeconds,
        Limits limits,
        String topicPrefix) {
    public record Limits(int active, int activeTasks, int queued) {}
}
