package io.rookery.runtime.run;

import io.rookery.contracts.eval.Completion;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.kafka.Topics;
import io.rookery.contracts.run.RunUpdate;
import io.rookery.kit.kafka.Publisher;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Tells the gateways what happens, best effort: one that misses something asks. */
@Singleton
public class Updates {
    private static final Logger LOG = Logger.getLogger(Updates.class);
    /** Bounds what piles up while the broker is away. */
    private static final long MAX_UNSENT_BYTES = 32 * 1024 * 1024;

    private final Publisher publisher;
    private final AtomicLong unsentBytes = new AtomicLong();

    Updates(Publisher publisher) {
        this.publisher = publisher;
    }

    public void progress(UUID run, RunUpdate.Progress progress, @Nullable Completion completion) {
        if (!send(run, progress, completion)) {
            send(run, new RunUpdate.Progress(progress.upTo(), progress.upTo(), List.of(), null), completion);
        }
    }

    /** Whether it was small enough to be sent. */
    public boolean send(UUID run, RunUpdate update) {
        return send(run, update, null);
    }

    private boolean send(UUID run, RunUpdate update, @Nullable Completion completion) {
        byte[] payload = Json.bytes(update);
        if (payload.length > Topics.MAX_PAYLOAD_BYTES || unsentBytes.get() > MAX_UNSENT_BYTES) {
            return false;
        }
        unsentBytes.addAndGet(payload.length);
        ProducerRecord<String, byte[]> record = new ProducerRecord<>(Topics.EVENTS, run.toString(), payload);
        if (completion != null) {
            record.headers().add(Completion.HEADER, Json.bytes(completion));
        }
        publisher.send(record).subscribe().with(sent -> unsentBytes.addAndGet(-payload.length), failure -> {
            unsentBytes.addAndGet(-payload.length);
            LOG.debugf("An update of run %s was lost: %s", run, failure);
        });
        return true;
    }
}
