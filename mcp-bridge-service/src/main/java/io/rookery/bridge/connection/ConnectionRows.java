package io.rookery.bridge.connection;

import io.rookery.bridge.oauth.Grant;
import io.rookery.contracts.json.StorableText;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import io.vertx.mutiny.sqlclient.Tuple;
import jakarta.inject.Singleton;
import jakarta.ws.rs.PUT;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The table of connections. Tokens are sealed on the way in. */
@Singleton
class ConnectionRows {
    private static final String PURPOSE = "connection";
    private static final String WHERE = " where project = $1 and owner = $2 and server = $3";

    /** An exchange keeps its id, so that the user's MCP session outlasts each token. */
    private static final String PUT = """
            insert into connections (project, owner, server, id, binding, sealed) values ($1, $2, $3, $4, $5, $6)
            on conflict (project, owner, server) do update set binding = $5, sealed = $6, renewing_until = null,
                id = case when $7 then connections.id else $4 end, connected_at = now()""";

    /** It is longer than a request for tokens can take. */
    private static final String LEASE = "update connections set renewing_until = now() + interval '20 seconds'" + WHERE
            + " and sealed = $4 and (renewing_until is null or renewing_until < now())";

    private final Pool database;
    private final Vault vault;

    /** {@code sealed} also tells this state of the row from any later one. */
    record Stored(UUID id, Grant grant, String sealed) {}

    record Summary(String server, String binding, Instant connectedAt) {}

    ConnectionRows(Pool database, Vault vault) {
        this.database = database;
        this.vault = vault;
    }

    Uni<Optional<Stored>> find(Holding holding, String binding) {
        return database.preparedQuery("select id, sealed from connections" + WHERE + " and binding = $4")
                .execute(holding.parameters().addString(binding))
                .chain(rows -> rows.size() == 0
                        ? Uni.createFrom().item(Optional.empty())
                        : open(holding, rows.iterator().next()));
    }

    Uni<List<Summary>> of(UUID project, String... owners) {
        return database.preparedQuery(
                        "select server, binding, connected_at from connections where project = $1 and owner = any($2) order by server")
                .execute(Tuple.of(project)
                        .addArrayOfString(
                                Stream.of(owners).map(StorableText::of).toArray(String[]::new)))
                .map(rows -> rows.stream()
                        .map(row -> new Summary(
                                row.getString("server"),
                                row.getString("binding"),
                                row.getOffsetDateTime("connected_at").toInstant()))
                        .toList());
    }

    Uni<Boolean> put(Holding holding, String binding, Grant grant, boolean sameAccount) {
        return seal(holding, grant)
                .chain(text -> change(
                        PUT,
                        holding.parameters()
                                .addUUID(UUID.randomUUID())
                                .addString(binding)
                                .addString(text)
                                .addBoolean(sameAccount)));
    }

    /** Whether this caller alone may now renew the tokens. */
    Uni<Boolean> lease(Holding holding, Stored stored) {
        return change(LEASE, holding.parameters().addString(stored.sealed()));
    }

    /** Ends the lease. It does nothing if the user has disconnected or connected anew meanwhile. */
    Uni<Boolean> replace(Holding holding, Stored stored, Grant grant) {
        return seal(holding, grant)
                .chain(text -> change(
                        "update connections set sealed = $5, renewing_until = null" + WHERE + " and sealed = $4",
                        holding.parameters().addString(stored.sealed()).addString(text)));
    }

    Uni<Boolean> delete(Holding holding, Stored stored) {
        return change(
                "delete from connections" + WHERE + " and sealed = $4",
                holding.parameters().addString(stored.sealed()));
    }

    Uni<Boolean> delete(Holding holding) {
        return change("delete from connections" + WHERE, holding.parameters());
    }

    private Uni<Optional<Stored>> open(Holding holding, Row row) {
        String sealed = row.getString("sealed");
        return vault.of(holding.project())
                .map(key -> key.openJson(holding.place(PURPOSE), sealed, Grant.class)
                        .map(grant -> new Stored(row.getUUID("id"), grant, sealed)));
    }

    private Uni<String> seal(Holding holding, Grant grant) {
        return vault.of(holding.project()).map(key -> key.sealJson(holding.place(PURPOSE), grant));
    }

    private Uni<Boolean> change(String sql, Tuple values) {
        return database.preparedQuery(sql).execute(values).map(rows -> rows.rowCount() > 0);
    }
}
