package io.rookery.runtime.people;

import io.rookery.contracts.http.Page;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Paging;
import io.rookery.runtime.run.Viewer;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;

/** Reads what runs need from people, on any replica. */
@Singleton
class Requests {
    private final Pool database;

    Requests(Pool database) {
        this.database = database;
    }

    /** Empty also if the request is neither the viewer's own nor for them to answer. */
    Uni<Optional<RequestRow>> find(Viewer viewer, UUID id) {
        return Statement.rows(database, RequestRow.SELECT + "and w.id = ?", viewer.project(), id)
                .map(rows -> rows.stream()
                        .map(RequestRow::of)
                        .filter(row -> row.belongsTo(viewer) || row.canBeAnsweredBy(viewer))
                        .findFirst());
    }

    /** What the viewer can answer now, oldest first. */
    Uni<Page<PersonRequest>> waitingFor(Viewer viewer, Paging paging) {
        return Statement.rows(
                        database,
                        RequestRow.SELECT + """
                        and open and until > now() and w.position > ?
                        and case when roles = '{}' then w.owner = any(?) else roles && ? and w.owner <> ? end
                        order by w.position limit ?""",
                        viewer.project(),
                        paging.start(Long::parseLong, 0L),
                        viewer.ownerArray(),
                        viewer.caller().roles().toArray(String[]::new),
                        viewer.caller().principal(),
                        paging.rowsToRead())
                .map(rows -> paging.page(
                        rows.stream().map(RequestRow::of).toList(), RequestRow::position, RequestRow::request));
    }
}
