package io.rookery.runtime.task;

import io.rookery.contracts.http.ProblemException;
import io.rookery.runtime.outbox.Attempt;
import io.rookery.runtime.outbox.Carrier;
import io.rookery.runtime.outbox.Parcel;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import io.smallrye.reactive.messaging.kafka.KafkaProducer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;

/** Writes parcels to topics, each destination's in order. */
public abstract class TopicCarrier implements Carrier {
    static final String CHANNEL = "results";

    /** About a day of the outbox's longest rest. */
    private static final int MAX_TRIES = 5000;

    private final KafkaClientService kafka;

    protected TopicCarrier(KafkaClientService kafka) {
        this.kafka = kafka;
    }

    /** Throws a problem for a parcel that must not be sent. */
    protected abstract ProducerRecord<byte[], byte[]> recordOf(Parcel parcel);

    // The first goes alone, so that a missing topic costs one wait and not one for each row.
    @Override
    public Uni<List<Attempt>> carry(List<Parcel> parcels) {
        return send(parcels.get(0))
                .chain(first -> first.failed()
                        ? Uni.createFrom().item(List.of(first))
                        : Uni.join()
                                .all(Stream.concat(
                                                Stream.of(Uni.createFrom().item(first)),
                                                parcels.stream().skip(1).map(this::send))
                                        .toList())
                                .andFailFast())
                .map(TopicCarrier::upToFirstFailure);
    }

    /** What follows a failed row is sent again after it, so that a task's last result stays last. */
    private static List<Attempt> upToFirstFailure(List<Attempt> attempts) {
        long sent = attempts.stream().takeWhile(attempt -> !attempt.failed()).count();
        return attempts.stream().limit(sent + 1).toList();
    }

    private Uni<Attempt> send(Parcel parcel) {
        KafkaProducer<byte[], byte[]> producer = kafka.getProducer(CHANNEL);
        return Uni.createFrom()
                .deferred(() -> producer.send(recordOf(parcel)))
                .map(sent -> Attempt.done(parcel))
                .onFailure()
                .recoverWithItem(failure -> failed(parcel, failure));
    }

    // The row stays due, or those behind it would overtake it. The topic's rest is its back-off.
    private static Attempt failed(Parcel parcel, Throwable failure) {
        if (failure instanceof ProblemException refusal) {
            return Attempt.givenUp(parcel, refusal.problem().detail());
        }
        return failure instanceof RecordTooLargeException || parcel.tries() + 1 >= MAX_TRIES
                ? Attempt.givenUp(parcel, failure.toString())
                : Attempt.postponed(parcel, failure.toString(), Duration.ZERO);
    }
}
