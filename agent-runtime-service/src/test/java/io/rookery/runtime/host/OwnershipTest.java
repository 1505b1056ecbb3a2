package io.rookery.runtime.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class OwnershipTest {
    @Test
    void partitionsWhoseLossWasNeverToldAreDroppedAtTheNextAssignment() {
        Ownership ownership = new Ownership();
        try (MockConsumer<String, byte[]> consumer = new MockConsumer<>("earliest")) {
            consumer.assign(partitions(0, 1, 2));
            ownership.onPartitionsAssigned(consumer, partitions(0, 1, 2));

            consumer.assign(partitions(2, 3));
            ownership.onPartitionsAssigned(consumer, partitions(3));
        }

        assertThat(ownership.partitions()).containsExactlyInAnyOrder(2, 3);
    }

    private static List<TopicPartition> partitions(int... numbers) {
        return IntStream.of(numbers)
                .mapToObj(number -> new TopicPartition("commands", number))
                .toList();
    }
}
