package io.rookery.runtime.task;

import static org.apache.kafka.clients.consumer.ConsumerConfig.AUTO_OFFSET_RESET_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ISOLATION_LEVEL_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.MAX_POLL_RECORDS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.METADATA_MAX_AGE_CONFIG;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.rookery.contracts.kafka.Topics;
import io.smallrye.common.annotation.Identifier;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.eclipse.microprofile.config.Config;
import org.jboss.logging.Logger;

/**
 * Reads every project's task topic, and commits an offset only when its record is stored. It drives Kafka's client itself,
 * on a thread of its own, because SmallRye's connector can pause only all topics at once.
 */
@Singleton
class TaskTopics implements ConsumerRebalanceListener {
    private static final Logger LOG = Logger.getLogger(TaskTopics.class);
    private static final String SHARED_SETTINGS = "mp.messaging.connector.smallrye-kafka.";
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration CLOSING_TIME = Duration.ofSeconds(2);

    private final TaskConsumer tasks;
    private final Context context;
    private final KafkaConsumer<String, byte[]> consumer;
    private final Thread thread = new Thread(this::read, "tasks");
    private final CountDownLatch stopping = new CountDownLatch(1);
    private boolean storing;

    TaskTopics(
            TaskConsumer tasks,
            Vertx vertx,
            Config config,
            @Identifier("default-kafka-broker") Map<String, Object> broker) {
        this.tasks = tasks;
        this.context = ((VertxInternal) vertx).createEventLoopContext();
        Map<String, Object> settings = new HashMap<>(broker);
        for (String name : ConsumerConfig.configNames()) {
            config.getOptionalValue(SHARED_SETTINGS + name, String.class).ifPresent(value -> settings.put(name, value));
        }
        settings.putAll(Map.of(
                GROUP_ID_CONFIG,
                Topics.PREFIX.all() + "runtime.tasks",
                ENABLE_AUTO_COMMIT_CONFIG,
                false,
                AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ISOLATION_LEVEL_CONFIG,
                "read_committed",
                METADATA_MAX_AGE_CONFIG,
                1000,
                MAX_POLL_RECORDS_CONFIG,
                100));
        this.consumer = new KafkaConsumer<>(settings);
    }

    void start(@Observes StartupEvent startup) {
        thread.setDaemon(true);
        thread.start();
    }

    void stop(@Observes ShutdownEvent shutdown) throws InterruptedException {
        stopping.countDown();
        consumer.wakeup();
        thread.join(CLOSING_TIME.toMillis());
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        if (storing) {
            consumer.pause(partitions);
        }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        // Their next reader repeats what has not been committed, and a repeated task is the same run.
    }

    private void read() {
        consumer.subscribe(Pattern.compile(Pattern.quote(Topics.TASKS_PREFIX) + ".+"), this);
        try {
            while (stopping.getCount() > 0) {
                store(poll(topic -> tasks.wantsMoreOf(topic), POLL));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            consumer.close(CloseOptions.timeout(CLOSING_TIME));
        }
    }

    private void store(ConsumerRecords<String, byte[]> records) throws InterruptedException {
        if (records.isEmpty()) {
            return;
        }
        CountDownLatch stored = new CountDownLatch(1);
        context.runOnContext(ignored -> tasks.consume(records).subscribe().with(done -> stored.countDown()));
        storing = true;
        while (!stored.await(POLL.toMillis(), TimeUnit.MILLISECONDS)) {
            if (stopping.getCount() == 0) {
                return;
            }
            // Keeps this replica in its group, however long an outage of the database lasts.
            poll(topic -> false, Duration.ZERO);
        }
        storing = false;
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>(records.nextOffsets());
        offsets.keySet().retainAll(consumer.assignment());
        consumer.commitAsync(offsets, (committed, failure) -> LOG.debugf(failure, "Committing %s", committed));
    }

    private ConsumerRecords<String, byte[]> poll(Predicate<String> wanted, Duration patience)
            throws InterruptedException {
        try {
            Map<Boolean, List<TopicPartition>> byWish = consumer.assignment().stream()
                    .collect(Collectors.partitioningBy(partition -> wanted.test(partition.topic())));
            consumer.pause(byWish.get(false));
            consumer.resume(byWish.get(true));
            return consumer.poll(patience);
        } catch (WakeupException stopped) {
            return ConsumerRecords.empty();
        } catch (KafkaException e) {
            LOG.warnf("Tasks cannot be read for now: %s", e.toString());
            boolean ignored = stopping.await(1, TimeUnit.SECONDS);
            return ConsumerRecords.empty();
        }
    }
}
