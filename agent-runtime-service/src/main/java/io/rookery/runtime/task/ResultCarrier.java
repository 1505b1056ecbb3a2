package io.rookery.runtime.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rookery.runtime.outbox.Parcel;
import io.smallrye.reactive.messaging.MutinyEmitter;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import jakarta.inject.Singleton;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.eclipse.microprofile.reactive.messaging.Channel;

/** Writes tasks' results to their project's result topic. */
@Singleton
class ResultCarrier extends TopicCarrier {
    static final String NAME = "results";

    // Asking for the emitter is what makes the connector create the channel's producer.
    @SuppressWarnings("UnusedVariable")
    ResultCarrier(KafkaClientService kafka, @Channel(CHANNEL) MutinyEmitter<byte[]> emitter) {
        super(kafka);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    protected ProducerRecord<byte[], byte[]> recordOf(Parcel parcel) {
        String key = parcel.key();
        return new ProducerRecord<>(
                parcel.destination(),
                key == null ? null : key.getBytes(UTF_8),
                parcel.payload().getBytes(UTF_8));
    }
}
