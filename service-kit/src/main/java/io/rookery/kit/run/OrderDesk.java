package io.rookery.kit.run;

import io.quarkus.arc.properties.IfBuildProperty;
import io.rookery.contracts.http.Problem;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.run.Command;
import io.rookery.kit.client.Services;
import io.rookery.kit.database.Outages;
import io.rookery.kit.kafka.Publisher;
import io.rookery.kit.outage.Breaker;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Sends orders to the runtime, unless they could only wait: for Kafka, for PostgreSQL, or behind too many others. */
@Singleton
@IfBuildProperty(name = RunUpdates.SWITCH, stringValue = "true")
class OrderDesk {

    private static final Logger LOG = Logger.getLogger(OrderDesk.class);
    private static final Duration KAFKA_TIMEOUT = Duration.ofSeconds(5);
    private static final Problem KAFKA_AWAY =
            Problem.of(503, "unavailable", "Kafka cannot be reached. Try again shortly.");

    /** No session has this id, so its owner finds nothing to do. */
    private static final Command PROBE = new Command.Wake(new UUID(0, 0));

    private final Publisher publisher;
    private final Services services;
    private final Breaker breaker;
    private final int maxUnanswered;
    private final AtomicInteger unanswered = new AtomicInteger();

    OrderDesk(
            Vertx vertx,
            Publisher publisher,
            Services services,
            @ConfigProperty(name = "rookery.max-unaccepted-runs", defaultValue = "2000") int maxUnanswered) {
        if (maxUnanswered < 1) {
            throw new IllegalArgumentException("ROOKERY_MAX_UNACCEPTED_RUNS must be at least 1.");
        }
        this.publisher = publisher;
        this.services = services;
        this.maxUnanswered = maxUnanswered;
        this.breaker = new Breaker(vertx, this::probe);
    }

    /** The news of an order, whose first item is its acceptance. A refusal here means that nothing has been sent. */
    <T> Multi<T> admit(Multi<T> news) {
        Problem outage = breaker.outage().orElse(null);
        if (outage != null) {
            return Multi.createFrom().failure(new ProblemException(outage));
        }
        if (unanswered.get() >= maxUnanswered) {
            return Multi.createFrom()
                    .failure(new ProblemException(
                            503,
                            "overloaded",
                            "Runs are coming in faster than they can be stored. Try again shortly."));
        }
        AtomicBoolean answered = new AtomicBoolean();
        Runnable leave = () -> {
            if (!answered.getAndSet(true)) {
                unanswered.decrementAndGet();
            }
        };
        unanswered.incrementAndGet();
        return news.invoke(leave).onTermination().invoke(leave);
    }

    /** After a failure the order goes unanswered, and {@link #obstacle} finds out why. */
    void send(Command command) {
        publisher
                .send(command)
                .subscribe()
                .with(sent -> {}, failure -> LOG.warnf("Kafka has not taken an order: %s", failure.toString()));
    }

    /** Why an order is going unanswered, as far as is known yet. */
    Optional<Problem> obstacle() {
        breaker.suspect();
        return breaker.outage();
    }

    // A runtime that is away is no obstacle: its orders keep in Kafka, and another may come any moment.
    private Uni<?> probe() {
        return publisher
                .send(PROBE)
                .ifNoItem()
                .after(KAFKA_TIMEOUT)
                .fail()
                .onFailure()
                .transform(failure -> new ProblemException(KAFKA_AWAY))
                .chain(() -> services.runtime()
                        .call(Caller.SERVICE, HttpMethod.GET, "/internal/database", null)
                        .onFailure(failure -> !Outages.OF_DATABASE.detail().equals(failure.getMessage()))
                        .recoverWithNull());
    }
}
