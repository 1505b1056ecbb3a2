package io.rookery.runtime.outbox;

import io.rookery.contracts.http.Page;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The rows of the outbox that are out of tries. An id of null stands for all of a project's. */
@Singleton
class DeadLetters {

    private static final String CHOSEN = " where project = ? and due is null and position = coalesce(?, position)";

    private final Pool database;
    private final Outbox outbox;

    DeadLetters(Pool database, Outbox outbox) {
        this.database = database;
        this.outbox = outbox;
    }

    Uni<Page<DeadLetter>> list(UUID project, Paging paging) {
        return Statement.rows(database, """
                        select position, carrier, key, tries, failure, failed_at from outbox
                        where project = ? and due is null and position > ? order by position limit ?""", project, paging.start(Long::parseLong, 0L), paging.rowsToRead())
                .map(rows -> paging.page(rows, row -> row.getLong("position"), DeadLetter::of));
    }

    /** Gives how many there were. */
    Uni<Integer> resend(UUID project, @Nullable Long id) {
        return change("update outbox set due = now(), tries = 0", project, id).invoke(outbox::relay);
    }

    Uni<Integer> discard(UUID project, long id) {
        return change("delete from outbox", project, id);
    }

    private Uni<Integer> change(String command, UUID project, @Nullable Long id) {
        return new Statement().run(database, command + CHOSEN, project, id).map(rows -> rows.rowCount());
    }
}
