package io.rookery.kit.database;

import io.rookery.contracts.http.Problem;
import io.rookery.contracts.http.ProblemException;
import io.vertx.core.VertxException;
import io.vertx.core.impl.NoStackTraceThrowable;
import io.vertx.sqlclient.DatabaseException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.util.Set;

public final class Outages {
    public static final Problem OF_DATABASE =
            Problem.of(503, "unavailable", "PostgreSQL cannot be reached. Try again shortly.");

    /** The SQLSTATE classes for connections, deadlocks, resources and shutdowns. */
    private static final Set<String> PASSING_STATES = Set.of("08", "40", "53", "57");

    private Outages() {}

    /** Whether the failure says that something is out of reach for now, and nothing about the work itself. */
    public static boolean isOutage(Throwable failure) {
        if (failure instanceof ProblemException refusal) {
            return refusal.problem().status() >= 500;
        }
        if (failure instanceof DatabaseException database && database.getSqlState() != null) {
            return PASSING_STATES.contains(database.getSqlState().substring(0, 2));
        }
        return failure instanceof SocketException
                || failure instanceof UnknownHostException
                || failure instanceof ClosedChannelException
                || failure instanceof VertxException
                || failure instanceof NoStackTraceThrowable
                || (failure.getCause() != null && isOutage(failure.getCause()));
    }
}
