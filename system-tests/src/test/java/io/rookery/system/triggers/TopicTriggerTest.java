package io.rookery.system.triggers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.trigger.TriggerState;
import io.rookery.system.support.Await;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.Unchecked;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TopicTriggerTest {
    private static final byte[] BINARY = {(byte) 0xff, 0, 1};
    private static final String FILE = """
            agents: {clerk: {}}
            triggers:
              all:
                kafka: {topic: %1$s.in, start: earliest, id: "{value.id}"}
                input: "Order {value.id} of {value.name}"
                results: {topic: %1$s.out}
              new: {kafka: {topic: %1$s.in, format: text}, input: "Text {value}", enabled: %2$b}
              lost: {kafka: {topic: %1$s.absent}}
            """;

    private final Stack stack = Stack.shared();
    private final Map<String, Object> settings =
            Map.of("bootstrap.servers", stack.kafka(), "enable.metrics.push", false, "auto.offset.reset", "earliest");

    @AutoClose
    private final ScriptedModel model = ScriptedModel.answering(call -> Reply.text(call.input()));

    @AutoClose
    private final KafkaProducer<byte[], byte[]> producer =
            new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());

    @AutoClose
    private final KafkaConsumer<byte[], byte[]> consumer =
            new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());

    private final TestProject project = TestProject.create(model, "agents: {clerk: {}}");
    private final Triggers triggers = new Triggers(project);
    private final List<ConsumerRecord<byte[], byte[]>> results = new ArrayList<>();

    @Test
    void eachRecordIsOneRunOrOneRejectionAndNothingOutlivesTheProject() throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", stack.kafka()))) {
            admin.createTopics(List.of(
                            new NewTopic(project.name() + ".in", 2, (short) 1),
                            new NewTopic(project.name() + ".out", 1, (short) 1)))
                    .all()
                    .get();
        }
        consumer.assign(List.of(new TopicPartition(project.name() + ".out", 0)));
        send(0, "{\"id\": 1, \"name\": \"Old\"}");
        project.save(FILE.formatted(project.name(), true)).ok();

        send(1, null);
        send(1, "{broken");
        send(1, "{\"id\": 2}");
        send(1, "{\"id\": 3, \"name\": \"Ann\"}");
        send(1, "{\"id\": 3, \"name\": \"Bob\"}");

        assertThat(awaitResults(5))
                .containsExactlyInAnyOrder(
                        "1 completed Order 1 of Old",
                        "1-1 rejected malformed_json",
                        "2 rejected missing_field",
                        "3 completed Order 3 of Ann",
                        "3 rejected idempotency_conflict");
        assertThat(results).allSatisfy(result -> {
            assertThat(result.key()).isEqualTo(BINARY);
            assertThat(result.headers())
                    .containsExactly(new RecordHeader("trace", BINARY), new RecordHeader("trace", null));
        });
        assertThat(awaitRunsOfNew(4))
                .as("without the older record and the tombstone")
                .containsExactlyInAnyOrder("1-1", "1-2", "1-3", "1-4");
        triggers.await(
                "lost",
                "the missing topic to show",
                lost -> String.valueOf(lost.problem()).contains("does not exist"));

        triggers.save("new", FILE.formatted(project.name(), false));
        Await.until(
                "its reader to stop",
                () -> stack.log("agent-runtime").contains("no longer keeps the trigger new of " + project.name()));
        send(0, "{\"name\":\"Ann\",\"id\":4}");
        send(0, "{\"id\":1,\"name\":\"Old\"}");
        assertThat(awaitResults(7).subList(5, 7))
                .containsExactlyInAnyOrder("4 completed Order 4 of Ann", "1 completed Order 1 of Old");
        assertThat(triggers.runsOf("all")).hasSize(3);
        assertThat(triggers.runsOf("new")).hasSize(4);

        triggers.save("new", FILE.formatted(project.name(), true));
        assertThat(awaitRunsOfNew(6))
                .as("going on where it was disabled")
                .hasSize(6)
                .contains("0-1", "0-2");
        assertThat(model.calls()).map(ModelCall::input).hasSize(9).contains("Text {broken");

        String id = stack.query("select id from config.project where name = ?", project.name())
                .get(0);
        String remains = """
                select 'places' from runtime.trigger_places where project = ?::uuid
                union select 'misses' from runtime.trigger_misses where project = ?::uuid""";
        assertThat(stack.query(remains, id, id)).hasSize(2);
        project.admin().delete("").ok();
        Await.until(
                "its triggers to be forgotten",
                () -> stack.query(remains, id, id).isEmpty());
    }

    private List<String> awaitRunsOfNew(int count) {
        return triggers
                .await(
                        "new",
                        count + " runs",
                        trigger -> trigger.recent().stream()
                                        .filter(firing -> firing.status().equals("completed"))
                                        .count()
                                >= count)
                .recent()
                .stream()
                .map(TriggerState.Firing::id)
                .toList();
    }

    private void send(int partition, String value) {
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                project.name() + ".in", partition, BINARY, value == null ? null : value.getBytes(UTF_8));
        record.headers().add("trace", BINARY).add("trace", null);
        Unchecked.get(() -> producer.send(record).get());
    }

    private List<String> awaitResults(int count) {
        Await.until(count + " results", () -> {
            consumer.poll(Duration.ofMillis(50)).forEach(results::add);
            return results.size() >= count;
        });
        return results.stream()
                .map(record -> Json.read(record.value(), JsonNode.class))
                .map(result -> String.join(
                        " ",
                        result.path("id").asText(),
                        result.path("status").asText(),
                        result.at("/error/code").asText(result.path("output").asText())))
                .toList();
    }
}
