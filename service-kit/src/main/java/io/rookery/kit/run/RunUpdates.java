package io.rookery.kit.run;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.properties.IfBuildProperty;
import io.rookery.contracts.eval.Completion;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.RunUpdate;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.subscription.Cancellable;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Reads all of {@code rookery.events}, and parses only the records of runs that somebody here follows. */
@Singleton
@IfBuildProperty(name = RunUpdates.SWITCH, stringValue = "true")
public class RunUpdates {
    static final String CHANNEL = "run-updates";
    static final String SWITCH = "mp.messaging.incoming." + CHANNEL + ".enabled";

    private static final Logger LOG = Logger.getLogger(RunUpdates.class);

    private final Map<String, List<Consumer<List<RunUpdate>>>> listeners = new ConcurrentHashMap<>();

    private volatile @Nullable Consumer<Completion> sampler;

    RunUpdates(MeterRegistry metrics) {
        Gauge.builder("rookery.runs.followed", listeners, Map::size).register(metrics);
    }

    /** The listener is called on the consumer's thread, with all that one poll brought for the run. */
    public Cancellable listen(UUID run, Consumer<List<RunUpdate>> listener) {
        String key = run.toString();
        listeners.merge(
                key,
                List.of(listener),
                (present, added) ->
                        Stream.concat(present.stream(), added.stream()).toList());
        return () -> listeners.computeIfPresent(key, (ignored, present) -> {
            var others =
                    present.stream().filter(other -> !other.equals(listener)).toList();
            return others.isEmpty() ? null : others;
        });
    }

    /** From now on, the listener is told on the consumer's thread of every real run that completes. */
    public void overhear(Consumer<Completion> listener) {
        sampler = listener;
    }

    @Incoming(CHANNEL)
    @NonBlocking
    void read(ConsumerRecords<String, byte[]> records) {
        Map<String, List<RunUpdate>> byRun = new HashMap<>();
        for (ConsumerRecord<String, byte[]> record : records) {
            tellSampler(record);
            if (record.key() != null && listeners.containsKey(record.key())) {
                parse(record, record.value(), RunUpdate.class)
                        .ifPresent(update -> byRun.computeIfAbsent(record.key(), ignored -> new ArrayList<>())
                                .add(update));
            }
        }
        byRun.forEach(
                (run, updates) -> listeners.getOrDefault(run, List.of()).forEach(listener -> listener.accept(updates)));
    }

    private void tellSampler(ConsumerRecord<String, byte[]> record) {
        Consumer<Completion> listener = sampler;
        if (listener != null) {
            record.headers()
                    .headers(Completion.HEADER)
                    .forEach(header ->
                            parse(record, header.value(), Completion.class).ifPresent(listener));
        }
    }

    private static <T> Optional<T> parse(ConsumerRecord<String, byte[]> record, byte[] part, Class<T> type) {
        try {
            return Optional.of(Json.read(part, type));
        } catch (RuntimeException e) {
            // An exception would end the channel. Its message may quote a conversation, so it is not logged.
            LOG.warnf("Skipped offset %d of %s-%d", record.offset(), record.topic(), record.partition());
            return Optional.empty();
        }
    }
}
