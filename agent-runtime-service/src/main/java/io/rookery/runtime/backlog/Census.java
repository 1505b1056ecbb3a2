package io.rookery.runtime.backlog;

import io.rookery.contracts.http.ProblemException;
import io.rookery.kit.database.Statement;
import io.rookery.projectfile.spec.BacklogSpec;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** How many runs each project has queued: counted each second, and raised by what this replica has stored since. */
@Singleton
public class Census {
    private final Pool database;
    private final Caps caps;
    private final Map<UUID, Count> counts = new ConcurrentHashMap<>();

    private record Count(long tasks, long others, int cap) {
        Count plus(Count more) {
            return new Count(tasks + more.tasks, others + more.others, more.cap);
        }
    }

    Census(Pool database, Caps caps) {
        this.database = database;
        this.caps = caps;
    }

    public static ProblemException refusal() {
        return new ProblemException(
                429, "backlog_full", "The project has as many runs queued as it may. Try again shortly.");
    }

    public boolean isFull(UUID project, boolean ofTasks) {
        Count count = counts.get(project);
        return count != null && (ofTasks ? count.tasks() : count.others()) >= count.cap();
    }

    public void add(UUID project, boolean task, BacklogSpec limits) {
        counts.merge(project, new Count(task ? 1 : 0, task ? 0 : 1, limits.queued()), Count::plus);
    }

    boolean hasQueued(UUID project) {
        return counts.containsKey(project);
    }

    /** Gives the projects that have runs queued. */
    Uni<List<UUID>> take() {
        return Statement.rows(database, """
                        select project, count(task_id) as tasks, count(*) - count(task_id) as others
                        from runs where not admitted and ended_at is null group by project""")
                .onItem()
                .transformToMulti(Multi.createFrom()::iterable)
                .onItem()
                .transformToUniAndMerge(this::note)
                .collect()
                .asList()
                .invoke(projects -> counts.keySet().retainAll(Set.copyOf(projects)));
    }

    private Uni<UUID> note(Row row) {
        UUID project = row.getUUID("project");
        return caps.of(project)
                .invoke(limits ->
                        counts.put(project, new Count(row.getLong("tasks"), row.getLong("others"), limits.queued())))
                .replaceWith(project);
    }
}
