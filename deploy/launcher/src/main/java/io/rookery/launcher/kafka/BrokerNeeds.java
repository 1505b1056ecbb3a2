package io.rookery.launcher.kafka;

import io.rookery.contracts.kafka.KafkaPrefix;
import io.rookery.contracts.kafka.TopicPlan;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that Rookery needs of a broker on which it creates nothing itself. */
public record BrokerNeeds(List<Topic> topics, List<Acl> acls) {

    public record Topic(String name, int partitions, int replicationFactor, Map<String, String> config) {}

    /** Kafka takes leave to read or write for leave to describe, too. */
    public record Acl(String resource, String name, String pattern, List<String> operations) {}

    public static BrokerNeeds of(KafkaPrefix prefix, List<String> projects, int replicas) {
        List<TopicPlan> shared = TopicPlan.shared(prefix);
        List<Topic> topics = Stream.concat(
                        shared.stream(),
                        projects.stream().flatMap(project -> TopicPlan.ofProject(prefix, project).stream()))
                .map(plan -> new Topic(plan.name(), plan.partitions(), replicas, plan.settings(replicas)))
                .toList();
        List<Acl> acls = Stream.concat(
                        shared.stream().map(plan -> new Acl("topic", plan.name(), "literal", List.of("Read", "Write"))),
                        Stream.of(
                                new Acl("topic", prefix.tasks(), "prefixed", List.of("Read")),
                                new Acl("topic", prefix.results(), "prefixed", List.of("Write")),
                                new Acl("group", prefix.all(), "prefixed", List.of("Read"))))
                .toList();
        return new BrokerNeeds(topics, acls);
    }

    /** For Kafka's own tools. The script's arguments tell them how to reach the broker. */
    public String script(String principal) {
        return Stream.of(
                        Stream.of(
                                "#!/bin/sh",
                                "# Run it with: --bootstrap-server HOST:PORT [--command-config FILE]",
                                "set -e"),
                        topics.stream().map(BrokerNeeds::commandFor),
                        acls.stream().map(acl -> commandFor(acl, principal)))
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n"));
    }

    private static String commandFor(Topic topic) {
        return "kafka-topics.sh \"$@\" --create --if-not-exists --topic %s --partitions %d --replication-factor %d%s"
                .formatted(
                        topic.name(),
                        topic.partitions(),
                        topic.replicationFactor(),
                        each(" --config ", topic.config().entrySet()));
    }

    private static String commandFor(Acl acl, String principal) {
        return "kafka-acls.sh \"$@\" --add --allow-principal '%s' --%s %s --resource-pattern-type %s%s"
                .formatted(
                        principal.replace("'", "'\\''"),
                        acl.resource(),
                        acl.name(),
                        acl.pattern(),
                        each(" --operation ", acl.operations()));
    }

    private static String each(String option, Collection<?> values) {
        return values.stream().map(value -> option + value).collect(Collectors.joining());
    }
}
