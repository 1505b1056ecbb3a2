package io.rookery.runtime.telemetry;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import io.quarkus.runtime.StartupEvent;
import io.rookery.runtime.host.Ownership;
import io.rookery.runtime.outbox.Carrier;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jboss.logging.Logger;

/**
 * Shows the {@link Standing}. The database is asked by a scrape, on its worker thread, so an instance that nobody scrapes
 * pays nothing. While it does not answer, the gauges are NaN rather than old.
 */
@Singleton
class StandingGauges {
    private static final Logger LOG = Logger.getLogger(StandingGauges.class);
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** Long enough for all gauges of one scrape to share a reading. */
    private static final Duration FRESH = Duration.ofSeconds(1);

    private final Pool database;
    private final MeterRegistry meters;
    private Optional<Standing> reading = Optional.empty();
    private Instant readAt = Instant.EPOCH;

    StandingGauges(Pool database, MeterRegistry meters) {
        this.database = database;
        this.meters = meters;
    }

    void start(@Observes StartupEvent startup, Ownership ownership, @All List<Carrier> carriers) {
        Gauge.builder("rookery.partitions.held", () -> ownership.partitions().size())
                .register(meters);
        Gauge.builder("rookery.database.up", () -> read().isPresent() ? 1 : 0).register(meters);
        show("rookery.runs.queued", Standing::queued);
        show("rookery.runs.parked", Standing::parked);
        show("rookery.runs.running", Standing::running);
        show("rookery.runs.waiting", Standing::waiting);
        show("rookery.queue.age.seconds", Standing::queueAge);
        show("rookery.restored.runs.held", Standing::restored);
        show("rookery.dead.letters", Standing::deadLetters);
        for (Carrier carrier : carriers) {
            String name = carrier.name();
            show("rookery.outbox.rows", standing -> standing.parcelsOf(name).rows(), "carrier", name);
            show(
                    "rookery.outbox.age.seconds",
                    standing -> standing.parcelsOf(name).age(),
                    "carrier",
                    name);
        }
    }

    private void show(String name, ToDoubleFunction<Standing> value, String... labels) {
        Gauge.builder(name, () -> read().map(value::applyAsDouble).orElse(Double.NaN))
                .tags(labels)
                .register(meters);
    }

    private synchronized Optional<Standing> read() {
        if (Duration.between(readAt, Instant.now()).abs().compareTo(FRESH) > 0) {
            reading = Standing.in(database)
                    .ifNoItem()
                    .after(PATIENCE)
                    .fail()
                    .onFailure()
                    .invoke(failure -> LOG.debugf("The gauges go without the database: %s", failure))
                    .onFailure()
                    .recoverWithNull()
                    .await()
                    .asOptional()
                    .indefinitely();
            readAt = Instant.now();
        }
        return reading;
    }
}
