package io.rookery.runtime.intake;

import io.rookery.contracts.json.Json;
import io.rookery.contracts.kafka.Topics;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.core.Input;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.util.UUID;

/** Keeps the inputs for a run under way until the session's owner has journalled them. Any replica may store one. */
@Singleton
public class Inbox {
    private final Pool database;

    Inbox(Pool database) {
        this.database = database;
    }

    /** A second input of the same name is dropped while the first waits. */
    public Uni<Void> store(UUID session, String name, Input input) {
        Statement statement = new Statement().with("always", "select");
        return addTo(statement, "stored", "always", session, name, input)
                .run(database, "select")
                .replaceWithVoid();
    }

    /** The same as the part {@code part} of a statement, and only if its part {@code source} has a row. */
    public static Statement addTo(
            Statement statement, String part, String source, UUID session, String name, Input input) {
        return statement.with(
                part, """
                insert into inbox (session, partition, name, input)
                select id, ?, ?, ?::text::json from sessions where id = ? and exists (select from %s)
                on conflict do nothing""".formatted(source), Topics.partitionOf(session), name, Json.write(input), session);
    }
}
