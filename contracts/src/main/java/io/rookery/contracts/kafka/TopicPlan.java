package io.rookery.contracts.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A topic that should exist, whether config-service creates it or the operator does.
 *
 * @param retention null leaves it to the broker
 * @param onlyCopy whether its records are nowhere else: a task until it is stored, a result once it is sent
 */
public record TopicPlan(
        String name, int partitions, @Nullable Duration retention, boolean onlyCopy) {

    public static List<TopicPlan> shared(KafkaPrefix prefix) {
        return List.of(
                new TopicPlan(prefix.commands(), Topics.COMMAND_PARTITIONS, Duration.ofHours(1), false),
                new TopicPlan(prefix.events(), 4, Duration.ofMinutes(5), false),
                new TopicPlan(prefix.mail(), 4, Duration.ofHours(1), false),
                new TopicPlan(prefix.audit(), 1, Duration.ofDays(7), true),
                new TopicPlan(prefix.config(), 1, Duration.ofHours(1), false));
    }

    /** One partition keeps a producer's tasks in order, and is plenty: its consumer only stores them. */
    public static List<TopicPlan> ofProject(KafkaPrefix prefix, String project) {
        return List.of(
                new TopicPlan(prefix.tasks() + project, 1, null, true),
                new TopicPlan(prefix.results() + project, 1, null, true));
    }

    public Map<String, String> settings(int replicas) {
        Map<String, String> settings = new TreeMap<>();
        if (retention != null) {
            // Kafka drops whole segments, and by default a busy one stays open for a week.
            settings.put("retention.ms", Long.toString(retention.toMillis()));
            settings.put("segment.ms", Long.toString(retention.toMillis()));
        }
        if (onlyCopy && replicas == 1) {
            // With no other replica, an acknowledged record survives a power cut only if it is on the disk.
            settings.put("flush.messages", "1");
        }
        return settings;
    }
}
