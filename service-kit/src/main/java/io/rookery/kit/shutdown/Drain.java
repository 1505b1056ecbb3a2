package io.rookery.kit.shutdown;

import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.quarkus.runtime.Startup;
import io.rookery.contracts.http.ProblemException;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The time between SIGTERM and the closing of the port, in which a replica takes nothing new and finishes what it has.
 * Whoever has more to finish than requests observes {@link ShutdownDelayInitiatedEvent} and blocks for {@link #timeLeft}.
 */
@Startup
@Singleton
public class Drain {

    /** Marks the refusal of a request that has not been looked at, so that another replica can be asked. */
    public static final String HEADER = "Rookery-Draining";

    private static final Logger LOG = Logger.getLogger(Drain.class);
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Pattern SERVED_TO_THE_END = Pattern.compile("/q/(health/(live|started)|metrics)/?");

    private static final Pattern EVENTS = Pattern.compile(".*/events/?");

    private final Duration time;
    private final AtomicInteger requests = new AtomicInteger();
    private volatile @Nullable Instant deadline;

    Drain(@ConfigProperty(name = "rookery.drain-time", defaultValue = "15s") Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("ROOKERY_DRAIN_TIME must not be negative.");
        }
        this.time = time;
    }

    public boolean hasBegun() {
        return deadline != null;
    }

    public Duration timeLeft() {
        Instant end = deadline;
        return end == null ? time : Collections.max(List.of(Duration.between(Instant.now(), end), POLL));
    }

    /** Notes a request as one to finish, or refuses it. */
    public void admit(RoutingContext request) {
        // Counted before the check, or a request could slip in after the last one was seen to end.
        if (!isResumable(request.request())) {
            requests.incrementAndGet();
            request.addEndHandler(end -> requests.decrementAndGet());
        }
        if (hasBegun() && !SERVED_TO_THE_END.matcher(request.normalizedPath()).matches()) {
            request.response().putHeader("Connection", "close").putHeader(HEADER, "true");
            throw new ProblemException(503, "shutting_down", "This replica is stopping. Try again.");
        }
    }

    /** Blocks until it is so or the time is up, and says which. */
    public boolean await(BooleanSupplier finished) {
        Instant end = Instant.now().plus(timeLeft());
        while (!finished.getAsBoolean() && Instant.now().isBefore(end)) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        return finished.getAsBoolean();
    }

    void begin(@Observes @Priority(0) ShutdownDelayInitiatedEvent event) {
        deadline = Instant.now().plus(time);
        LOG.infof("Stopping: what is under way has %d s to finish", time.toSeconds());
    }

    void finishRequests(@Observes @Priority(Integer.MAX_VALUE) ShutdownDelayInitiatedEvent event) {
        if (!await(() -> requests.get() == 0)) {
            LOG.warnf("Stopping with %d requests unanswered", requests.get());
        }
    }

    /** Such a stream may have no end, and its reader can go on at any replica. */
    private static boolean isResumable(HttpServerRequest request) {
        return request.method().equals(HttpMethod.GET)
                && request.path() != null
                && EVENTS.matcher(request.path()).matches();
    }
}
