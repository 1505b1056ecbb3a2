package io.rookery.runtime.outbox;

import io.vertx.mutiny.sqlclient.Row;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Without its payload, which holds what a user has said or been told.
 *
 * @param kind its {@link Carrier}
 * @param key the id of the task, request or step that it is about
 */
public record DeadLetter(String id, String kind, @Nullable String key, int tries, String failure, Instant failedAt) {

    static DeadLetter of(Row row) {
        return new DeadLetter(
                row.getLong("position").toString(),
                row.getString("carrier"),
                row.getString("key"),
                row.getInteger("tries"),
                row.getString("failure"),
                row.getOffsetDateTime("failed_at").toInstant());
    }
}
