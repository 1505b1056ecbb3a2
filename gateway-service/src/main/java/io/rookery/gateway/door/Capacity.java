package io.rookery.gateway.door;

import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.rookery.contracts.http.ProblemException;
import io.rookery.kit.shutdown.Drain;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Refuses a request before any work is spent on it, if this gateway is full or stopping. */
@Startup
@Singleton
class Capacity {

    private final Drain drain;
    private final int maxOpen;
    private final AtomicInteger open = new AtomicInteger();

    Capacity(
            Drain drain,
            MeterRegistry metrics,
            @ConfigProperty(name = "rookery.max-open-requests", defaultValue = "10000") int maxOpen) {
        if (maxOpen < 1) {
            throw new IllegalArgumentException("ROOKERY_MAX_OPEN_REQUESTS must be at least 1.");
        }
        this.drain = drain;
        this.maxOpen = maxOpen;
        metrics.gauge("rookery.gateway.open.requests", open);
    }

    void admit(RoutingContext request, Area area) {
        request.addHeadersEndHandler(ignored -> adviseRetry(request.response()));
        drain.admit(request);
        // A full gateway that failed its probes would be restarted, and its load would fill the others.
        if (area == Area.PROBES || area == Area.METRICS) {
            return;
        }
        request.addEndHandler(end -> open.decrementAndGet());
        if (open.incrementAndGet() > maxOpen) {
            throw new ProblemException(
                    503, "overloaded", "This gateway has as many requests open as it may. Try again shortly.");
        }
    }

    private static void adviseRetry(HttpServerResponse response) {
        int status = response.getStatusCode();
        if ((status == 429 || status == 503) && !response.headers().contains("Retry-After")) {
            response.headers().set("Retry-After", "1");
        }
    }
}
