package io.rookery.runtime.run;

import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.kafka.Topics;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.audit.AuditCarrier;
import io.rookery.runtime.outbox.Outbox;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.Function;

/**
 * Lets a reviewer read what belongs to others. Each method gives the viewer for one reading, once that is on record.
 * Such a viewer must reach no query that writes. Anybody else, and a reviewer who reads their own, stays as they are.
 * Editors are let into the runs of eval suites in the same way, but off the record: those hold nobody's words.
 */
@Singleton
public class Reviews {
    private final Pool database;
    private final Outbox outbox;

    Reviews(Pool database, Outbox outbox) {
        this.database = database;
        this.outbox = outbox;
    }

    /** {@code part} says on the record what of it is read. */
    public Uni<Viewer> ofSession(Viewer viewer, UUID session, String part) {
        return widened(viewer, "select id as session, owner from sessions", session, row -> reading(viewer, row, part));
    }

    public Uni<Viewer> ofRun(Viewer viewer, UUID run, String part) {
        return widened(
                viewer,
                "select session, owner from runs",
                run,
                row -> reading(viewer, row, part).with("run", run.toString()));
    }

    /** A gateway asks again and again for one stream, so the readings of a minute share an id and are stored once. */
    Uni<Viewer> ofEvents(Viewer viewer, UUID run) {
        return widened(viewer, "select session, owner from runs", run, row -> {
            AuditRecord record = reading(viewer, row, "events").with("run", run.toString());
            String minute = record.at().truncatedTo(ChronoUnit.MINUTES).toString();
            return record.withId(Digests.derivedId("events read", record.actor(), run.toString(), minute));
        });
    }

    /** Fails with a 403 problem for anybody but a reviewer. */
    public Uni<Void> ofList(Viewer viewer, String owner) {
        if (!viewer.caller().isReviewer()) {
            throw new ProblemException(403, "forbidden", "To list the sessions of others you need the role reviewer.");
        }
        return record(viewer, AuditRecord.of(viewer.caller(), viewer.project(), "sessions.listed", owner));
    }

    private Uni<Viewer> widened(Viewer viewer, String select, UUID id, Function<Row, AuditRecord> recordOf) {
        Caller caller = viewer.caller();
        if (!caller.isReviewer() && !caller.isEditor()) {
            return Uni.createFrom().item(viewer);
        }
        return Statement.rows(
                        database,
                        select + " where id = ? and project = ? and owner <> all(?)",
                        id,
                        viewer.project(),
                        viewer.ownerArray())
                .chain(rows ->
                        rows.isEmpty() ? Uni.createFrom().item(viewer) : admitted(viewer, rows.get(0), recordOf));
    }

    private Uni<Viewer> admitted(Viewer viewer, Row row, Function<Row, AuditRecord> recordOf) {
        String owner = row.getString("owner");
        if (owner.equals(Caller.SUITES)) {
            return Uni.createFrom().item(viewer.caller().isEditor() ? viewer.lookingAt(owner) : viewer);
        }
        return viewer.caller().isReviewer()
                ? record(viewer, recordOf.apply(row)).replaceWith(viewer.lookingAt(owner))
                : Uni.createFrom().item(viewer);
    }

    private Uni<Void> record(Viewer viewer, AuditRecord record) {
        return outbox.add(viewer.project(), AuditCarrier.NAME, Topics.AUDIT, null, record);
    }

    private static AuditRecord reading(Viewer viewer, Row row, String part) {
        return AuditRecord.of(
                        viewer.caller(),
                        viewer.project(),
                        "session.read",
                        row.getUUID("session").toString())
                .with("owner", row.getString("owner"))
                .with("part", part);
    }
}
