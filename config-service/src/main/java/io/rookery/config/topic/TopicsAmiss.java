package io.rookery.config.topic;

import io.rookery.contracts.kafka.TopicPlan;
import io.rookery.contracts.kafka.Topics;
import java.util.List;
import java.util.stream.Collectors;

/** The topics are not as they must be, and only the operator can mend that. */
final class TopicsAmiss extends RuntimeException {

    private TopicsAmiss(String message) {
        super(message, null, false, false);
    }

    static TopicsAmiss missing(List<TopicPlan> plans) {
        return new TopicsAmiss("These topics are missing, or the broker's ACLs hide them: "
                + plans.stream().map(TopicPlan::name).collect(Collectors.joining(", "))
                + ". Rookery may not create them; ./rookery topics prints the topics and ACLs that it needs.");
    }

    static TopicsAmiss commandPartitions(int found) {
        return new TopicsAmiss("%s has %d partitions, and must have exactly %d."
                .formatted(Topics.COMMANDS, found, Topics.COMMAND_PARTITIONS));
    }
}
