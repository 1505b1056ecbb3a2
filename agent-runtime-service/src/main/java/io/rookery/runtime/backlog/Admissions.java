package io.rookery.runtime.backlog;

import io.rookery.contracts.identity.Caller;
import io.rookery.kit.database.Statement;
import io.rookery.projectfile.spec.BacklogSpec;
import io.rookery.runtime.host.Ownership;
import io.rookery.runtime.host.Sessions;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import io.vertx.mutiny.sqlclient.RowSet;
import io.vertx.mutiny.sqlclient.SqlClient;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;

/**
 * Gives held runs their places among a project's active ones, oldest first and tasks last. Any replica may: they take
 * turns by a lock in the database.
 */
@Singleton
public class Admissions {
    private static final Logger LOG = Logger.getLogger(Admissions.class);
    private static final int LOCK_SPACE = 1;

    private static final String NEXT = """
            select id from runs where project = ? and not admitted and ended_at is null and held and (task_id is not null) = %b
            order by position limit (select greatest(0, %s) from places)""";

    private final Pool database;
    private final Caps caps;
    private final Census census;
    private final Ownership ownership;
    private final Provider<Sessions> sessions;

    /** The projects with a round under way, and whether another is to follow it. */
    private final Map<UUID, Boolean> rounds = new ConcurrentHashMap<>();

    Admissions(Pool database, Caps caps, Census census, Ownership ownership, Provider<Sessions> sessions) {
        this.database = database;
        this.caps = caps;
        this.census = census;
        this.ownership = ownership;
        this.sessions = sessions;
    }

    /**
     * A statement whose part {@code places} counts the project's root runs at work. A postponed task keeps its place, or
     * a spent budget would let the whole backlog in, to wake all at once.
     */
    static Statement countingPlaces(UUID project) {
        return new Statement()
                .with(
                        "busy",
                        "select distinct coalesce(root, id) as root, owner from runs where project = ? and active and admitted",
                        project)
                .with("places", """
                        select count(*) as active, count(*) filter (where owner = '%s') as tasks,
                               (select count(distinct root) from waits where project = ? and open and delay and root not in (select root from busy)) as postponed,
                               (select since from pauses where project = ?) is not null as paused
                        from busy""".formatted(Caller.TASKS), project, project);
    }

    /** A run has ended or begun to wait. */
    public void placeFreed(UUID project) {
        if (census.hasQueued(project)) {
            admit(project);
        }
    }

    /** A task has come to the head of its session, and now needs a place. */
    public Uni<Void> hold(UUID run) {
        return Statement.rows(
                        database,
                        "update runs set held = true, active = false where id = ? and not admitted and ended_at is null returning project",
                        run)
                .invoke(rows -> rows.forEach(row -> admit(row.getUUID("project"))))
                .replaceWithVoid();
    }

    /** Makes up for rounds that were lost, and for places that came free unnoticed. One replica does so for each project. */
    public Uni<Void> sweep() {
        return census.take()
                .invoke(projects -> projects.stream().filter(ownership::owns).forEach(this::admit))
                .replaceWithVoid();
    }

    public void admit(UUID project) {
        boolean underWay = rounds.merge(project, false, (again, ignored) -> true);
        if (!underWay) {
            round(project);
        }
    }

    private void round(UUID project) {
        caps.of(project)
                .chain(limits -> database.withTransaction(connection -> Statement.rows(
                                connection, "select from pg_advisory_xact_lock(?, ?)", LOCK_SPACE, project.hashCode())
                        .chain(() -> letIn(connection, project, limits))))
                .invoke(admitted -> admitted.forEach(row -> sessions.get().wake(row.getUUID("session"))))
                .eventually(() -> {
                    if (rounds.computeIfPresent(project, (id, again) -> again ? Boolean.FALSE : null) != null) {
                        round(project);
                    }
                })
                .subscribe()
                .with(done -> {}, failure -> LOG.debugf("Held runs wait for the next sweep: %s", failure));
    }

    private static Uni<RowSet<Row>> letIn(SqlClient transaction, UUID project, BacklogSpec limits) {
        return countingPlaces(project)
                .with("chats", NEXT.formatted(false, "? - active"), project, limits.active())
                .with(
                        "tasks",
                        NEXT.formatted(
                                true,
                                "case when paused then 0 else least(? - active - (select count(*) from chats), ? - tasks - postponed) end"),
                        project,
                        limits.active(),
                        limits.activeTasks())
                .run(transaction, """
                        update runs set admitted = true, held = false, active = true
                        where id = any(array(select id from chats union all select id from tasks)) and ended_at is null returning session""");
    }
}
