package io.rookery.system.support;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A program that writes a project's task topic and reads its results from their start. */
public final class Tasks implements AutoCloseable {
    private final String topic;
    private final KafkaProducer<String, String> producer;
    private final KafkaConsumer<String, String> consumer;
    private final List<Result> results = new ArrayList<>();

    public record Result(String key, JsonNode json) {
        public String field(String name) {
            return json.at("/" + name).asText();
        }
    }

    public Tasks(Stack stack, TestProject project) {
        this(stack.kafka(), "rookery", project.name());
    }

    public Tasks(String brokers, String prefix, String project) {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", brokers, "auto.offset.reset", "earliest", "enable.metrics.push", false);
        topic = prefix + ".tasks." + project;
        producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
        consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        String resultTopic = prefix + ".results." + project;
        consumer.assign(
                Await.value("the result topic", () -> consumer.partitionsFor(resultTopic), found -> !found.isEmpty())
                        .stream()
                        .map(partition -> new TopicPartition(resultTopic, partition.partition()))
                        .toList());
    }

    /** A string or null is written as it is, and anything else as JSON. All go to one partition, and so in order. */
    public void send(Object task, Header... headers) {
        String value = task == null || task instanceof String ? (String) task : Json.write(task);
        Unchecked.get(() -> producer.send(new ProducerRecord<String, String>(topic, 0, null, value, List.of(headers)))
                .get());
    }

    /** Waits until there are at least so many, and gives all. */
    public List<Result> await(int count) {
        return Await.value(count + " results", this::results, seen -> seen.size() >= count);
    }

    public Result await(String id, String status) {
        Predicate<Result> wanted =
                result -> id.equals(result.key()) && result.field("status").equals(status);
        return Await.value(
                        "task " + id + " to be " + status,
                        this::results,
                        seen -> seen.stream().anyMatch(wanted))
                .stream()
                .filter(wanted)
                .findFirst()
                .orElseThrow();
    }

    public List<Result> results() {
        consumer.poll(Duration.ofMillis(50))
                .forEach(record -> results.add(new Result(record.key(), Json.read(record.value(), JsonNode.class))));
        return List.copyOf(results);
    }

    /** From any thread. A task that the broker does not have yet is dropped, and its {@link #send} fails. */
    public void stopSending() {
        producer.close(Duration.ZERO);
    }

    @Override
    public void close() {
        stopSending();
        consumer.close();
    }
}
