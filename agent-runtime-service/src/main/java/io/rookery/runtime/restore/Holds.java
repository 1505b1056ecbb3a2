package io.rookery.runtime.restore;

import io.rookery.contracts.http.Page;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The runs that a restore has found unfinished. They may have gone on after the dump, in steps of which no record is left,
 * so only a person can say whether they are to go on again.
 */
@Singleton
public class Holds {

    private final Pool database;

    record Held(UUID run, UUID project, UUID session, String owner, String agent, String status, Instant createdAt) {}

    Holds(Pool database) {
        this.database = database;
    }

    /** A condition: the oldest unfinished run of the session in this column is held, and with it all behind it. */
    public static String blockSession(String column) {
        return """
                exists (select from holds where root = (
                    select coalesce(head.root, head.id) from runs head
                    where head.session = %s and head.ended_at is null order by head.position limit 1))""".formatted(column);
    }

    /**
     * Lifts the hold, if there is one, of a run whose cancellation is in the inbox. What lies there ahead of that goes too,
     * for an approval would set off its call first.
     */
    public Uni<Void> liftToCancel(UUID run) {
        return new Statement()
                .with("lifted", "delete from holds where root = ? returning root", run)
                .run(database, """
                        delete from inbox where input ->> 'type' <> 'stop' and session in (
                            select session from runs, lifted
                            where (runs.id = lifted.root or runs.root = lifted.root) and ended_at is null and status <> 'queued')""")
                .replaceWithVoid();
    }

    Uni<Page<Held>> list(Paging paging) {
        return Statement.rows(database, """
                        select id, position, project, session, owner, agent, status, created_at
                        from holds join runs on runs.id = holds.root where position > ? order by position limit ?""", paging.start(Long::parseLong, 0L), paging.rowsToRead())
                .map(rows -> paging.page(rows, row -> row.getLong("position"), Holds::held));
    }

    /** Those of the named that are held, or all; newest first, so that none starts because one ahead of it has ended. */
    Uni<List<UUID>> among(@Nullable List<UUID> named, int most) {
        return Statement.rows(database, """
                        select id from holds join runs on runs.id = holds.root
                        where ? or id = any(?) order by position desc limit ?""", named == null, array(named), most)
                .map(rows -> rows.stream().map(row -> row.getUUID("id")).toList());
    }

    /** The owners' sweeps find them within a second. Gives how many were held. */
    Uni<Integer> lift(@Nullable List<UUID> named) {
        return new Statement()
                .run(database, "delete from holds where ? or root = any(?)", named == null, array(named))
                .map(rows -> rows.rowCount());
    }

    Uni<Long> count() {
        return Statement.rows(database, "select count(*) from holds")
                .map(rows -> rows.get(0).getLong(0));
    }

    private static Object array(@Nullable List<UUID> runs) {
        return runs == null ? new UUID[0] : runs.toArray(UUID[]::new);
    }

    private static Held held(Row row) {
        return new Held(
                row.getUUID("id"),
                row.getUUID("project"),
                row.getUUID("session"),
                row.getString("owner"),
                row.getString("agent"),
                row.getString("status"),
                row.getOffsetDateTime("created_at").toInstant());
    }
}
