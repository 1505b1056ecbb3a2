package io.rookery.runtime.outbox;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.json.Json;
import io.rookery.contracts.kafka.Topics;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.host.Ownership;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Sends what has been committed to the table {@code outbox}, at least once. A replica relays the rows of the partitions
 * that it holds. Each destination has one batch under way at a time, and none waits for another.
 */
@Singleton
public class Outbox {
    private static final Logger LOG = Logger.getLogger(Outbox.class);
    private static final int BATCH = 200;
    private static final int LONGEST_REST_SECONDS = 15;

    private final Pool database;
    private final Ownership ownership;
    private final Map<String, Carrier> carriers;
    private final Set<String> underWay = ConcurrentHashMap.newKeySet();
    /** A destination that has failed is left alone for a while, however many of its rows are due. */
    private final Map<String, Instant> restingUntil = new ConcurrentHashMap<>();

    private final AtomicInteger wanted = new AtomicInteger();

    Outbox(Pool database, Ownership ownership, Instance<Carrier> carriers) {
        this.database = database;
        this.ownership = ownership;
        this.carriers = carriers.stream().collect(Collectors.toUnmodifiableMap(Carrier::name, Function.identity()));
    }

    /** For a parcel that is part of no other commit. */
    public Uni<Void> add(UUID project, String carrier, String destination, @Nullable String key, Object payload) {
        return Statement.rows(
                        database,
                        "insert into outbox (project, partition, carrier, destination, key, payload) values (?, ?, ?, ?, ?, ?::text::json)",
                        project,
                        Topics.partitionOf(project),
                        carrier,
                        destination,
                        key,
                        Json.write(payload))
                .invoke(this::relay)
                .replaceWithVoid();
    }

    /** Sends what is due. One search goes at a time; a call during it asks for another. */
    public void relay() {
        if (wanted.getAndIncrement() == 0) {
            search();
        }
    }

    private void search() {
        int served = wanted.get();
        restingUntil.values().removeIf(Instant.now()::isAfter);
        // In this order, because a destination begins to rest before it ceases to be under way.
        List<String> leftOut = new ArrayList<>(underWay);
        leftOut.addAll(restingUntil.keySet());
        Statement.rows(
                        database,
                        "select " + Parcel.COLUMNS + " from outbox where due <= now()"
                                + " and partition = any(?) and destination <> all(?) order by position limit ?",
                        ownership.partitions().toArray(Integer[]::new),
                        leftOut.toArray(String[]::new),
                        BATCH)
                .invoke(rows -> rows.stream()
                        .map(Parcel::of)
                        .collect(Collectors.groupingBy(Parcel::destination))
                        .forEach(this::dispatch))
                .map(rows -> rows.size() == BATCH)
                .onFailure()
                .invoke(failure -> LOG.debugf("The outbox waits for the database: %s", failure))
                .onFailure()
                .recoverWithItem(false)
                .subscribe()
                .with(more -> {
                    if (more || wanted.addAndGet(-served) > 0) {
                        search();
                    }
                });
    }

    private void dispatch(String destination, List<Parcel> parcels) {
        underWay.add(destination);
        Uni.createFrom()
                .deferred(() ->
                        requireNonNull(carriers.get(parcels.get(0).carrier())).carry(parcels))
                .chain(this::settle)
                .onFailure()
                .invoke(failure -> {
                    LOG.warnf("What the outbox has for %s will be sent again: %s", destination, failure.toString());
                    rest(destination, 1);
                })
                .onFailure()
                .recoverWithNull()
                .subscribe()
                .with(done -> {
                    underWay.remove(destination);
                    relay();
                });
    }

    // A row is deleted only when its destination has it: a crash in between sends it again, and the other order would
    // lose it.
    private Uni<Void> settle(List<Attempt> attempts) {
        Object done = attempts.stream()
                .filter(attempt -> !attempt.failed())
                .map(attempt -> attempt.parcel().position())
                .toArray(Long[]::new);
        return Statement.rows(database, "delete from outbox where position = any(?)", done)
                .onItem()
                .transformToMulti(ignored -> Multi.createFrom().iterable(attempts))
                .filter(Attempt::failed)
                .call(this::noteFailure)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<List<Row>> noteFailure(Attempt attempt) {
        Parcel parcel = attempt.parcel();
        Duration retryIn = attempt.retryIn();
        if (retryIn == null) {
            LOG.errorf(
                    "Row %d of the outbox, for %s, is a dead letter: %s",
                    parcel.position(), parcel.destination(), attempt.failure());
        } else {
            LOG.warnf(
                    "Row %d of the outbox waits for %s: %s",
                    parcel.position(), parcel.destination(), attempt.failure());
            rest(parcel.destination(), parcel.tries() + 1);
        }
        return Statement.rows(
                database,
                "update outbox set tries = tries + 1, failure = ?, failed_at = now(), due = now() + ?::bigint * interval '1 millisecond' where position = ?",
                attempt.failure(),
                retryIn == null ? null : retryIn.toMillis(),
                parcel.position());
    }

    private void rest(String destination, int seconds) {
        restingUntil.put(destination, Instant.now().plusSeconds(Math.min(seconds, LONGEST_REST_SECONDS)));
    }
}
