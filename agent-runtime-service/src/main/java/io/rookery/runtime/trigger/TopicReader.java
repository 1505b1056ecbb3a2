package io.rookery.runtime.trigger;

import static java.util.Objects.requireNonNull;

import io.rookery.projectfile.spec.TriggerSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Reads one trigger's topic, on a thread of its own. It is in no consumer group: its offsets lie in PostgreSQL, where they do
 * not expire while the trigger is disabled, and go with their project.
 */
final class TopicReader extends Watcher {
    private static final Logger LOG = Logger.getLogger(TopicReader.class);
    private static final Duration POLL = Duration.ofSeconds(5);
    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final Duration PAUSE_WHEN_FULL = Duration.ofMillis(250);

    private final Watch watch;
    private final TriggerSpec.Kafka source;
    private final TopicReaders.Store store;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private volatile @Nullable KafkaConsumer<byte[], byte[]> open;

    /** What editors were told last; null before that, and empty if all was in order. */
    private @Nullable String reported;

    TopicReader(Watch watch, LiveTrigger trigger, TopicReaders.Store store) {
        super(trigger);
        this.watch = watch;
        this.source = requireNonNull(trigger.spec().kafka());
        this.store = store;
    }

    @Override
    void start() {
        Thread thread = new Thread(this::run, trigger().toString());
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    void interrupt() {
        stopping.countDown();
        KafkaConsumer<byte[], byte[]> consumer = open;
        if (consumer != null) {
            consumer.wakeup();
        }
    }

    // After any failure a new consumer goes on from the stored offsets, so nothing that was fetched is passed over.
    private void run() {
        while (!isStopped()) {
            try {
                readWithNewConsumer();
            } catch (RuntimeException e) {
                if (!isStopped()) {
                    report("The topic cannot be read: " + e.getMessage());
                    pause(POLL);
                }
            }
        }
    }

    private void readWithNewConsumer() {
        KafkaConsumer<byte[], byte[]> consumer = store.connect();
        open = consumer;
        try {
            while (!isStopped()) {
                read(consumer);
            }
        } finally {
            open = null;
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private void read(KafkaConsumer<byte[], byte[]> consumer) {
        Set<TopicPartition> partitions = consumer.partitionsFor(source.topic()).stream()
                .map(partition -> new TopicPartition(source.topic(), partition.partition()))
                .collect(Collectors.toSet());
        if (partitions.isEmpty()) {
            consumer.assign(Set.of());
            report("The topic " + source.topic() + " does not exist.");
            pause(PAUSE);
            return;
        }
        if (!partitions.equals(consumer.assignment())) {
            assign(consumer, partitions);
        }
        report("");
        if (store.isFull()) {
            pause(PAUSE_WHEN_FULL);
        } else {
            ConsumerRecords<byte[], byte[]> fetched = consumer.poll(POLL);
            // The queue may have filled while it waited.
            if (store.isFull()) {
                fetched.partitions()
                        .forEach(partition -> consumer.seek(
                                partition, fetched.records(partition).get(0).offset()));
            } else {
                take(fetched);
            }
        }
    }

    private void take(ConsumerRecords<byte[], byte[]> fetched) {
        if (fetched.isEmpty() || isStopped()) {
            return;
        }
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        fetched.forEach(records::add);
        store.take(trigger(), records);
        store.keep(records.stream()
                .collect(Collectors.toMap(ConsumerRecord::partition, record -> record.offset() + 1, Math::max)));
    }

    private void assign(KafkaConsumer<byte[], byte[]> consumer, Set<TopicPartition> partitions) {
        Map<Integer, Long> offsets = new HashMap<>(store.offsets());
        List<TopicPartition> fresh = partitions.stream()
                .filter(partition -> !offsets.containsKey(partition.partition()))
                .toList();
        if (!fresh.isEmpty()) {
            // Once any has been read, a partition that is new has been added since, and all of it is new.
            boolean fromTheStart = source.start() == TriggerSpec.Start.EARLIEST || !offsets.isEmpty();
            (fromTheStart ? consumer.beginningOffsets(fresh) : sinceRelease(consumer, fresh))
                    .forEach((partition, offset) -> offsets.put(partition.partition(), offset));
            store.keep(offsets);
        }
        consumer.assign(partitions);
        partitions.forEach(partition -> consumer.seek(partition, requireNonNull(offsets.get(partition.partition()))));
    }

    // By time, so that what was written between the release and this moment is not lost. The ends are asked for
    // first, or a record could come between the two questions.
    private Map<TopicPartition, Long> sinceRelease(
            KafkaConsumer<byte[], byte[]> consumer, List<TopicPartition> partitions) {
        Map<TopicPartition, Long> offsets = new HashMap<>(consumer.endOffsets(partitions));
        consumer.offsetsForTimes(partitions.stream()
                        .collect(Collectors.toMap(
                                Function.identity(), partition -> watch.since().toEpochMilli())))
                .forEach((partition, first) -> {
                    if (first != null) {
                        offsets.put(partition, first.offset());
                    }
                });
        return offsets;
    }

    private void report(String trouble) {
        if (trouble.equals(reported)) {
            return;
        }
        if (!trouble.isEmpty()) {
            LOG.warnf("The %s waits. %s", trigger(), trouble);
        }
        store.noteSource(trigger(), trouble.isEmpty() ? null : trouble);
        reported = trouble;
    }

    private void pause(Duration time) {
        try {
            boolean ignored = stopping.await(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            stop();
        }
    }
}
