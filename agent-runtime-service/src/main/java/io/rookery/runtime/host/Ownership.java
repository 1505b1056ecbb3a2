package io.rookery.runtime.host;

import io.rookery.contracts.kafka.Topics;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;

/**
 * The partitions of {@code rookery.commands} that this replica holds, and so the sessions that it owns. It can be out of
 * date, for instance after a long pause; the journal's fence makes that harmless.
 */
@Singleton
@Default
@Identifier("ownership")
public class Ownership implements KafkaConsumerRebalanceListener {
    private static final Logger LOG = Logger.getLogger(Ownership.class);

    private final Set<Integer> held = ConcurrentHashMap.newKeySet();
    private volatile Runnable onGain = () -> {};
    private volatile boolean leaving;

    public boolean owns(UUID session) {
        return !leaving && held.contains(Topics.partitionOf(session));
    }

    public List<Integer> partitions() {
        return List.copyOf(held);
    }

    void onGain(Runnable action) {
        onGain = action;
    }

    /** From now on this replica only finishes what it has in flight. */
    void leave() {
        leaving = true;
    }

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        // The connector commits before it tells of a loss, and tells nothing if that fails, as it does after a long
        // pause.
        if (held.retainAll(numbersOf(consumer.assignment()))) {
            LOG.infof("Had lost partitions, and holds %d", held.size());
        }
        if (held.addAll(numbersOf(partitions))) {
            LOG.infof("Gained %d partitions, and holds %d", partitions.size(), held.size());
            onGain.run();
        }
    }

    @Override
    public void onPartitionsRevoked(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        if (held.removeAll(numbersOf(partitions))) {
            LOG.infof("Gave up %d partitions, and holds %d", partitions.size(), held.size());
        }
    }

    private static List<Integer> numbersOf(Collection<TopicPartition> partitions) {
        return partitions.stream().map(TopicPartition::partition).toList();
    }
}
