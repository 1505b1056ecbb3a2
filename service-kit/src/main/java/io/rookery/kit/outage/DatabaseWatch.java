package io.rookery.kit.outage;

import io.quarkus.arc.properties.UnlessBuildProperty;
import io.rookery.contracts.http.ProblemException;
import io.rookery.kit.database.Outages;
import io.rookery.kit.http.Problems;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.ext.web.RoutingContext;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.time.Duration;

/** A database that refuses connections fails each request at once by itself. One that has gone silent needs this. */
@Singleton
@UnlessBuildProperty(name = "rookery.public", stringValue = "true", enableIfMissing = true)
public class DatabaseWatch {

    private static final long SUSPICIOUS_MILLIS = 1_000;
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Pool database;
    private final Breaker breaker;

    DatabaseWatch(Pool database, Vertx vertx) {
        this.database = database;
        this.breaker = new Breaker(vertx, this::probe);
    }

    /** Refuses the request if the database is known to be away, and answers for it if that comes out while it waits. */
    public void admit(RoutingContext request) {
        if (breaker.outage().isPresent()) {
            throw new ProblemException(Outages.OF_DATABASE);
        }
        long timer = request.vertx().setPeriodic(SUSPICIOUS_MILLIS, ignored -> lookAfter(request));
        request.addEndHandler(end -> request.vertx().cancelTimer(timer));
    }

    private void lookAfter(RoutingContext request) {
        breaker.suspect();
        if (breaker.outage().isPresent() && !request.response().headWritten()) {
            Problems.send(request, Outages.OF_DATABASE);
        }
    }

    Uni<Void> probe() {
        return database.query("select 1")
                .execute()
                .ifNoItem()
                .after(PATIENCE)
                .fail()
                .onFailure()
                .transform(failure -> new ProblemException(Outages.OF_DATABASE))
                .replaceWithVoid();
    }
}
