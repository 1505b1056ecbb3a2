package io.rookery.runtime.trigger;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.kit.trigger.TriggerPolicy;
import io.rookery.runtime.outbox.Parcel;
import io.rookery.runtime.task.Origin;
import io.rookery.runtime.task.TopicCarrier;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import jakarta.inject.Singleton;
import java.util.Base64;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Writes a trigger's results to its topic. */
@Singleton
class ToTopic extends TopicCarrier {
    static final String NAME = "trigger-topic";

    private final TriggerPolicy policy;

    ToTopic(KafkaClientService kafka, TriggerPolicy policy) {
        super(kafka);
        this.policy = policy;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    protected ProducerRecord<byte[], byte[]> recordOf(Parcel parcel) {
        Origin.Dispatch dispatch = Json.read(parcel.payload(), Origin.Dispatch.class);
        Origin origin = dispatch.origin();
        String topic = requireNonNull(dispatch.address());
        policy.refusalToWrite(origin.project(), topic).ifPresent(reason -> {
            throw new ProblemException(403, "forbidden", reason);
        });
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(topic, decoded(origin.key()), Json.bytes(dispatch.body()));
        origin.headers().forEach(header -> record.headers().add(header.name(), decoded(header.value())));
        return record;
    }

    private static byte @Nullable [] decoded(@Nullable String base64) {
        return base64 == null ? null : Base64.getDecoder().decode(base64);
    }
}
