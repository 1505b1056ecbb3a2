package io.rookery.kit.identity;

import io.quarkus.arc.properties.UnlessBuildProperty;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.http.Problems;
import io.rookery.kit.outage.DatabaseWatch;
import io.rookery.kit.shutdown.Drain;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;

/**
 * Every service but the gateway admits only signed calls. Under {@code /api} are the routes that the gateway passes on,
 * under {@code /acting} those that a service calls in a caller's name, and under {@code /internal} those that it calls in
 * its own.
 */
@Singleton
@UnlessBuildProperty(name = "rookery.public", stringValue = "true", enableIfMissing = true)
class InternalDoor {
    private static final int PRIORITY = 100;

    private final CallerTokens tokens;
    private final Drain drain;
    private final DatabaseWatch database;

    InternalDoor(CallerTokens tokens, Drain drain, DatabaseWatch database) {
        this.drain = drain;
        this.database = database;
        this.tokens = tokens;
    }

    void install(@Observes Filters filters) {
        filters.register(this::admit, PRIORITY);
    }

    private void admit(RoutingContext request) {
        try {
            drain.admit(request);
            // Probes, metrics and the API description hold nobody's data, and their readers cannot sign.
            if (!request.normalizedPath().startsWith("/q/")) {
                CurrentCaller.set(request, callerOf(request));
                database.admit(request);
            }
        } catch (ProblemException refusal) {
            Problems.send(request, refusal.problem());
            return;
        }
        request.next();
    }

    private Caller callerOf(RoutingContext request) {
        String path = request.normalizedPath();
        return Optional.ofNullable(request.request().getHeader(CallerTokens.HEADER))
                .flatMap(token -> tokens.verify(token, Instant.now()))
                .filter(verified -> verified.kind() == Caller.Kind.SERVICE
                        || path.startsWith("/api/")
                        || path.startsWith("/acting/"))
                .orElseThrow(() -> new ProblemException(
                        401, "unauthenticated", "This port takes only calls signed by Rookery's services."));
    }
}
