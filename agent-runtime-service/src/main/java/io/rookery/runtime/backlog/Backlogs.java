package io.rookery.runtime.backlog;

import io.rookery.contracts.kafka.Topics;
import io.rookery.contracts.run.BacklogState;
import io.rookery.kit.database.Statement;
import io.rookery.projectfile.spec.BacklogSpec;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.time.OffsetDateTime;
import java.util.UUID;

/** Tells how a project's work stands, and pauses its tasks. */
@Singleton
class Backlogs {
    private final Pool database;
    private final Caps caps;
    private final Admissions admissions;

    Backlogs(Pool database, Caps caps, Admissions admissions) {
        this.database = database;
        this.caps = caps;
        this.admissions = admissions;
    }

    Uni<BacklogState> of(UUID project) {
        return caps.of(project)
                .chain(limits -> Admissions.countingPlaces(project)
                        .run(database, """
                        select * from places, (
                            select count(*) as queued, count(task_id) as queued_tasks, min(created_at) as oldest,
                                   extract(epoch from now() - min(created_at))::bigint as age
                            from runs where project = ? and not admitted and ended_at is null) queue""", project)
                        .map(rows -> state(rows.iterator().next(), limits)));
    }

    Uni<?> pause(UUID project) {
        return Statement.rows(database, "insert into pauses (project) values (?) on conflict do nothing", project);
    }

    Uni<?> resume(UUID project) {
        return Statement.rows(database, "delete from pauses where project = ?", project)
                .invoke(() -> admissions.admit(project));
    }

    private static BacklogState state(Row row, BacklogSpec limits) {
        OffsetDateTime oldest = row.getOffsetDateTime("oldest");
        return new BacklogState(
                row.getBoolean("paused"),
                row.getLong("queued_tasks") >= limits.queued(),
                row.getLong("active"),
                row.getLong("tasks"),
                row.getLong("postponed"),
                row.getLong("queued"),
                row.getLong("queued_tasks"),
                oldest == null ? null : oldest.toInstant(),
                row.getLong("age"),
                new BacklogState.Limits(limits.active(), limits.activeTasks(), limits.queued()),
                Topics.PREFIX.value());
    }
}
