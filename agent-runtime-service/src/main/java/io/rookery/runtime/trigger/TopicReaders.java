package io.rookery.runtime.trigger;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.http.ProblemException;
import io.rookery.kit.database.Failures;
import io.rookery.kit.loop.Contexts;
import io.rookery.runtime.backlog.Census;
import io.rookery.runtime.intake.Intake;
import io.rookery.runtime.task.Origin;
import io.rookery.runtime.task.TaskResults;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Makes the watchers of topics, and stores what they read. */
@Singleton
class TopicReaders {
    private static final Logger LOG = Logger.getLogger(TopicReaders.class);

    private final Map<String, Object> settings;
    private final Vertx vertx;
    private final Places places;
    private final Firings firings;
    private final Misses misses;
    private final Census census;

    TopicReaders(
            @Identifier("default-kafka-broker") Map<String, Object> broker,
            Vertx vertx,
            Places places,
            Firings firings,
            Misses misses,
            Census census) {
        this.vertx = vertx;
        this.places = places;
        this.firings = firings;
        this.misses = misses;
        this.census = census;
        settings = new HashMap<>(broker);
        settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
        settings.putAll(Map.of(
                ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                false,
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                false,
                ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG,
                false,
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                "read_committed",
                ConsumerConfig.METADATA_MAX_AGE_CONFIG,
                30_000,
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                5000,
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
                4 * Occasion.MAX_BYTES,
                ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                10_000,
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                100));
    }

    Watcher of(Watch watch, LiveTrigger trigger) {
        return new TopicReader(watch, trigger, new Store(watch, ((VertxInternal) vertx).createEventLoopContext()));
    }

    /** What one reader's thread calls. It blocks, for as long as an outage of the database lasts. */
    final class Store {
        private final Watch watch;
        private final Context context;

        private Store(Watch watch, Context context) {
            this.watch = watch;
            this.context = context;
        }

        KafkaConsumer<byte[], byte[]> connect() {
            return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        }

        boolean isFull() {
            return census.isFull(watch.project(), true);
        }

        Map<Integer, Long> offsets() {
            return await(() -> places.offsets(watch));
        }

        void keep(Map<Integer, Long> offsets) {
            await(() -> places.storeOffsets(watch, offsets));
        }

        void noteSource(LiveTrigger trigger, @Nullable String trouble) {
            await(() -> misses.noteSource(trigger, trouble));
        }

        /** A partition's records go in their order, which decides which of two with one id is the first. */
        void take(LiveTrigger trigger, List<ConsumerRecord<byte[], byte[]>> records) {
            await(() -> Intake.inOrderBy(
                    ConsumerRecord::partition,
                    records,
                    record -> Failures.<Void>outlast("store a record", () -> fire(trigger, record))
                            .onFailure()
                            .invoke(failure -> LOG.warnf(
                                    "The %s skipped record %s: %s",
                                    trigger, Occasion.placeOf(record), failure.toString()))
                            .onFailure()
                            .recoverWithNull()));
        }

        private <T> T await(Supplier<Uni<? extends T>> work) {
            return Failures.outlast("follow a topic", work)
                    .runSubscriptionOn(Contexts.inTurn(context))
                    .await()
                    .indefinitely();
        }
    }

    private Uni<Void> fire(LiveTrigger trigger, ConsumerRecord<byte[], byte[]> record) {
        if (record.value() == null) {
            return Uni.createFrom().voidItem();
        }
        TaskResults.Rejection.Place place = new TaskResults.Rejection.Place(record.partition(), record.offset());
        Optional<Origin> origin = Origins.of(trigger, record);
        try {
            Occasion occasion =
                    Occasion.ofRecord(record, requireNonNull(trigger.spec().kafka()));
            return firings.startOrReject(trigger, occasion, origin.orElseThrow(Origins::tooLarge), place);
        } catch (ProblemException unreadable) {
            String id = Occasion.placeOf(record);
            return firings.reject(trigger, id, origin.orElseGet(() -> Origins.of(trigger, id)), place, unreadable);
        }
    }
}
