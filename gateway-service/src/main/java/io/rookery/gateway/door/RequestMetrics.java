package io.rookery.gateway.door;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Times requests by area and status. No label holds anything that a client chooses, so their number is bounded. */
@Singleton
class RequestMetrics {
    private final Meter.MeterProvider<Timer> timers;

    /** For alerts: unlike the timers, these exist before the first response that they count. */
    private final List<Counter> byHundreds;

    RequestMetrics(MeterRegistry metrics) {
        timers = Timer.builder("rookery.gateway.requests").withRegistry(metrics);
        byHundreds = IntStream.rangeClosed(1, 5)
                .mapToObj(hundreds -> metrics.counter("rookery.gateway.responses", "status", hundreds + "xx"))
                .toList();
    }

    void time(RoutingContext request, Area area) {
        long start = System.nanoTime();
        request.addEndHandler(end -> {
            int status = request.response().getStatusCode();
            timers.withTags(
                            "area",
                            area.name().toLowerCase(Locale.ROOT),
                            "status",
                            end.succeeded() ? Integer.toString(status) : "disconnected")
                    .record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
            if (end.succeeded() && area != Area.PROBES && area != Area.METRICS) {
                byHundreds.get(Math.min(status / 100, byHundreds.size()) - 1).increment();
            }
        });
    }
}
