package io.rookery.kit.database;

import io.quarkus.arc.properties.UnlessBuildProperty;
import io.quarkus.reactive.pg.client.PgPoolCreator;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import jakarta.inject.Singleton;

/**
 * After a failover, a connection to the old server may never hear another byte, and would keep its query and its place in
 * the pool for good. So none may be silent for long, and no statement may take that long.
 */
@Singleton
@UnlessBuildProperty(name = "rookery.public", stringValue = "true", enableIfMissing = true)
public class DatabasePool implements PgPoolCreator {

    private static final int SILENCE_SECONDS = 45;

    @Override
    public Pool create(Input input) {
        PgConnectOptions server = input.pgConnectOptionsList().get(0);
        server.setReadIdleTimeout(SILENCE_SECONDS);
        // The server, for its part, must not keep the locks of a replica that has frozen or lost its network.
        server.addProperty("idle_in_transaction_session_timeout", SILENCE_SECONDS + "s");
        return PgBuilder.pool()
                .with(input.poolOptions())
                .connectingTo(server)
                .using(input.vertx())
                .build();
    }
}
