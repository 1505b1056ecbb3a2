package io.rookery.bridge.call;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.quarkus.runtime.StartupEvent;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.tool.ToolCallResult;
import io.rookery.kit.database.Heartbeat;
import io.rookery.kit.shutdown.Drain;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;

/** The calls that this replica is busy with. They belong to no request: each goes on when its asker has gone. */
@Singleton
class Calls {
    private static final Logger LOG = Logger.getLogger(Calls.class);
    private static final Duration WAIT = Duration.ofSeconds(20);

    private final CallDriver driver;
    private final Heartbeat heartbeat;
    private final Drain drain;
    private final Context context;
    private final Map<Identity, Flight> inFlight = new ConcurrentHashMap<>();

    private record Identity(UUID key, String subject) {}

    Calls(CallDriver driver, Heartbeat heartbeat, Vertx vertx, MeterRegistry meters, Drain drain) {
        this.driver = driver;
        this.heartbeat = heartbeat;
        this.drain = drain;
        // A call belongs to no request, and so to none of their contexts.
        this.context = vertx.getOrCreateContext();
        meters.gaugeMapSize("rookery.tool.calls.open", List.of(), inFlight);
    }

    /** Has this bean and those under it built on the main thread: the first heartbeat blocks. */
    void start(@Observes StartupEvent event) {
        LOG.infof("Taking calls as replica %s", heartbeat.replica());
    }

    /** Starts the call or joins it, and gives its {@link Flight#news}, or {@code pending} if that takes too long. */
    Uni<ToolCallResult> ask(Call call, long after) {
        if (drain.hasBegun()) {
            throw ProblemException.unavailable("mcp-bridge-service is stopping. Try again shortly.");
        }
        Identity identity = new Identity(call.key(), call.subject());
        Flight fresh = new Flight();
        Flight known = inFlight.putIfAbsent(identity, fresh);
        if (known == null) {
            context.runOnContext(ignored -> run(call, identity, fresh));
        }
        return requireNonNullElse(known, fresh)
                .news(after)
                .ifNoItem()
                .after(WAIT)
                .recoverWithItem(Outcomes.PENDING);
    }

    private void run(Call call, Identity identity, Flight flight) {
        long began = System.nanoTime();
        Uni.createFrom()
                .deferred(() -> driver.drive(
                        call, flight, () -> !drain.hasBegun() && System.nanoTime() - began < WAIT.toNanos()))
                .onTermination()
                .invoke(() -> inFlight.remove(identity))
                .subscribe()
                .with(flight.result()::complete, flight.result()::completeExceptionally);
    }

    /** The heartbeat goes on until the calls have ended, or other replicas would take them for interrupted. */
    void stop(@Observes ShutdownDelayInitiatedEvent event) {
        if (!drain.await(inFlight::isEmpty)) {
            LOG.warnf("Stopping with %d calls unanswered", inFlight.size());
        }
        heartbeat.stop();
    }
}
