package io.rookery.runtime.trigger;

import io.rookery.contracts.json.Json;
import io.rookery.kit.database.Statement;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How far triggers have come. A place is stored after the runs before it, so a crash in between repeats those, and a repeat
 * is the same run.
 */
@Singleton
class Places {
    /** A schedule has one place, kept as that of this partition. */
    private static final int OF_A_SCHEDULE = 0;

    private final Pool database;

    Places(Pool database) {
        this.database = database;
    }

    Uni<Instant> lastTick(Watch watch) {
        return offsets(watch)
                .map(places -> places.containsKey(OF_A_SCHEDULE)
                        ? Instant.ofEpochSecond(places.get(OF_A_SCHEDULE))
                        : watch.since());
    }

    /** Never moves back, whatever a replica says that has slept through its handover. */
    Uni<Void> passTick(Watch watch, Instant tick) {
        return store(watch, Map.of(OF_A_SCHEDULE, tick.getEpochSecond()), false);
    }

    /** By partition. */
    Uni<Map<Integer, Long>> offsets(Watch watch) {
        return Statement.rows(
                        database,
                        "select partition, place from trigger_places where project = ? and trigger = ? and since = ?",
                        watch.project(),
                        watch.trigger(),
                        watch.since().atOffset(ZoneOffset.UTC))
                .map(rows -> rows.stream()
                        .collect(Collectors.toMap(row -> row.getInteger("partition"), row -> row.getLong("place"))));
    }

    /** They do move back when a topic is made anew. */
    Uni<Void> storeOffsets(Watch watch, Map<Integer, Long> offsets) {
        return store(watch, offsets, true);
    }

    private Uni<Void> store(Watch watch, Map<Integer, Long> places, boolean mayMoveBack) {
        return Statement.rows(
                        database,
                        """
                        insert into trigger_places as known (project, trigger, since, partition, place)
                        select ?::uuid, ?::text, ?::timestamptz, key::int, value::bigint from json_each_text(?::text::json)
                        on conflict (project, trigger, partition) do update set since = excluded.since, place = excluded.place
                        where known.since < excluded.since or known.since = excluded.since and (? or known.place < excluded.place)""",
                        watch.project(),
                        watch.trigger(),
                        watch.since().atOffset(ZoneOffset.UTC),
                        Json.write(places),
                        mayMoveBack)
                .replaceWithVoid();
    }
}
