package io.rookery.runtime.host;

import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.rookery.kit.database.Heartbeat;
import io.rookery.kit.shutdown.Drain;
import io.rookery.runtime.trigger.Watchers;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.Consumer;
import org.jboss.logging.Logger;

/** How a replica leaves: its sessions go to the others at once, and the results of its steps in flight follow by the inbox. */
@Singleton
class Departure {

    private static final Logger LOG = Logger.getLogger(Departure.class);
    private static final Pattern NO_TOPIC = Pattern.compile("(?!)");

    private final Drain drain;
    private final KafkaClientService kafka;
    private final Ownership ownership;
    private final Sessions sessions;
    private final Watchers watchers;
    private final Heartbeat heartbeat;

    Departure(
            Drain drain,
            KafkaClientService kafka,
            Ownership ownership,
            Sessions sessions,
            Watchers watchers,
            Heartbeat heartbeat) {
        this.drain = drain;
        this.kafka = kafka;
        this.ownership = ownership;
        this.sessions = sessions;
        this.watchers = watchers;
        this.heartbeat = heartbeat;
    }

    void leave(@Observes ShutdownDelayInitiatedEvent shutdown) {
        ownership.leave();
        watchers.reconcile();
        kafka.getConsumer("commands")
                .runOnPollingThread(Departure::giveUpPartitions)
                .subscribe()
                .with(done -> {}, failure -> LOG.warnf("The partitions move only at the end: %s", failure.toString()));
        // Calls that are still open are dropped, or the closing of their connections would pass for their outcome.
        sessions.drained()
                .ifNoItem()
                .after(drain.timeLeft())
                .recoverWithUni(() -> {
                    LOG.warn("Stopping with steps in flight. Their sessions' next owners will make them again.");
                    return sessions.abandonAll();
                })
                .await()
                .indefinitely();
        heartbeat.stop();
    }

    // The connector goes on polling, which a consumer without any subscription takes for a mistake.
    private static void giveUpPartitions(Consumer<Object, Object> consumer) {
        consumer.unsubscribe();
        consumer.subscribe(NO_TOPIC);
    }
}
