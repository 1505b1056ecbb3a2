package io.rookery.kit.database;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.quarkus.arc.properties.UnlessBuildProperty;
import io.quarkus.reactive.pg.client.PgPoolCreator;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.impl.SocketConnectionBase;
import io.vertx.sqlclient.impl.SqlConnectionBase;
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

        // The server, for its part, must not keep the locks of a replica that has frozen or lost its network.
        server.addProperty("idle_in_transaction_session_timeout", SILENCE_SECONDS + "s");
        return PgBuilder.pool()
                // The pool's own time-out logs an error for each query that an outage has already failed.
                .with(input.poolOptions().setConnectionTimeout(0))
                .connectingTo(server)
                .withConnectHandler(DatabasePool::watch)
                .using(input.vertx())
                .build();
    }

    // First in the pipeline, because the client's own way of closing waits for the server to hang up.
    private static void watch(SqlConnection connection) {
        SocketConnectionBase socket = (SocketConnectionBase)
                ((SqlConnectionBase<?>) connection).unwrap().unwrap();
        socket.socket().channelHandlerContext().pipeline().addFirst(new ReadTimeoutHandler(SILENCE_SECONDS) {
            @Override
            protected void readTimedOut(ChannelHandlerContext channel) {
                var ignored = channel.close();
            }
        });
        // This hands it to the pool.
        connection.close();
    }
}
