package io.rookery.bridge.connection;

import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Tuple;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** Connections in the export and erasure of data. */
@Singleton
public class ConnectionData {
    private static final String OF_USER = """
            with links as (delete from invitations where project = $1 and owner = any($2))
            delete from connections where project = $1 and owner = any($2)""";

    private static final String OUTDATED = """
            with links as (delete from invitations where project = any($1) or expires_at < now()),
                clients as (delete from oauth_clients where project = any($1))
            delete from connections where project = any($1)""";

    private final Pool database;
    private final ConnectionRows rows;

    public record KeptConnection(String server, Instant connectedAt) {}

    ConnectionData(Pool database, ConnectionRows rows) {
        this.database = database;
        this.rows = rows;
    }

    public Uni<List<KeptConnection>> export(UUID project, String owner) {
        return rows.of(project, Holding.bothOwnersOf(owner))
                .map(found -> found.stream()
                        .map(row -> new KeptConnection(row.server(), row.connectedAt()))
                        .toList());
    }

    public Uni<Void> erase(UUID project, String owner) {
        return database.preparedQuery(OF_USER)
                .execute(Tuple.of(project).addArrayOfString(Holding.bothOwnersOf(owner)))
                .replaceWithVoid();
    }

    /** Erases all of deleted projects, and links that have expired. */
    public Uni<Void> sweep(List<UUID> deletedProjects) {
        return database.preparedQuery(OUTDATED)
                .execute(Tuple.tuple().addArrayOfUUID(deletedProjects.toArray(UUID[]::new)))
                .replaceWithVoid();
    }
}
