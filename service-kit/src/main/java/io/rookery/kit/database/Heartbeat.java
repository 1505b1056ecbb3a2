package io.rookery.kit.database;

import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.core.Vertx;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Tuple;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jboss.logging.Logger;

/**
 * Tells other replicas that this one lives, so that they leave its calls in flight alone. The service's schema needs
 * {@code replicas (id text primary key, seen_at timestamptz not null)}. Only the database's clock is consulted.
 */
public final class Heartbeat {
    /** A query for the ids of the replicas that live. */
    public static final String LIVE_REPLICAS = "select id from replicas where seen_at > now() - interval '6 seconds'";

    private static final Logger LOG = Logger.getLogger(Heartbeat.class);
    private static final Duration PERIOD = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final Duration STEADY = Duration.ofSeconds(3);

    /** A little less than the silence after which {@link #LIVE_REPLICAS} leaves a replica out. */
    private static final Duration LAPSE = Duration.ofSeconds(5);
    /** Less than it takes another replica to take a call over. */
    private static final Duration MOMENT = Duration.ofSeconds(1);

    private final String replica = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
    private final Pool database;
    private final Vertx vertx;
    private final AtomicBoolean beating = new AtomicBoolean();
    private final long timer;
    private volatile Instant lastBeat = Instant.EPOCH;
    private volatile Instant steadySince = Instant.EPOCH;
    private volatile Instant unbrokenSince = Instant.EPOCH;

    /** Blocks until the first beat is stored: no call may be claimed by a replica that others take for dead. */
    public Heartbeat(Pool database, Vertx vertx) {
        this.database = database;
        this.vertx = vertx;
        database.query("delete from replicas where seen_at < now() - interval '1 hour'")
                .execute()
                .chain(this::beat)
                .await()
                .atMost(PATIENCE);
        timer = vertx.setPeriodic(PERIOD.toMillis(), ignored -> tick());
    }

    /** New with every start of the process. */
    public String replica() {
        return replica;
    }

    /**
     * Whether this replica's own beats have been getting through for a while. Until they have, another's silence says
     * nothing: after an outage of the database every heartbeat is stale.
     */
    public boolean isSteady() {
        Instant threshold = Instant.now().minus(STEADY);
        return lastBeat.isAfter(threshold) && steadySince.isBefore(threshold);
    }

    /**
     * To be taken before the statement that makes a call this replica's, and asked just before the call is sent. It turns
     * false if another replica may have taken the call over in between, as when this process was frozen.
     */
    public BooleanSupplier tenure() {
        Instant began = Instant.now();
        return () -> {
            Instant now = Instant.now();
            return now.isBefore(began.plus(MOMENT))
                    || (now.isBefore(lastBeat.plus(LAPSE)) && !unbrokenSince.isAfter(began));
        };
    }

    /** Blocks until the row is gone, so that others take over at once. */
    public void stop() {
        vertx.cancelTimer(timer);
        database.preparedQuery("delete from replicas where id = $1")
                .execute(Tuple.of(replica))
                .ifNoItem()
                .after(PERIOD)
                .fail()
                .onFailure()
                .recoverWithNull()
                .await()
                .indefinitely();
    }

    private void tick() {
        if (beating.compareAndSet(false, true)) {
            // A connection that has gone silent must not keep the next beats from trying another.
            beat().ifNoItem()
                    .after(STEADY)
                    .fail()
                    .eventually(() -> beating.set(false))
                    .subscribe()
                    .with(ignored -> {}, failure -> LOG.warnf("No heartbeat: %s", failure.toString()));
        }
    }

    private Uni<Void> beat() {
        return database.preparedQuery(
                        "insert into replicas values ($1, now()) on conflict (id) do update set seen_at = now()")
                .execute(Tuple.of(replica))
                .invoke(this::noteBeat)
                .replaceWithVoid();
    }

    private void noteBeat() {
        Instant now = Instant.now();
        if (lastBeat.isBefore(now.minus(STEADY))) {
            steadySince = now;
        }
        if (lastBeat.isBefore(now.minus(LAPSE))) {
            unbrokenSince = now;
        }
        lastBeat = now;
    }
}
