package io.rookery.config.topic;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.vertx.VertxContextSupport;
import io.rookery.contracts.kafka.TopicPlan;
import io.rookery.contracts.kafka.Topics;
import io.smallrye.health.api.HealthGroup;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Creates the topics at start, and again whenever they are missing; where it may not, it says which are missing. A round
 * that finds nothing to do costs one request to the broker and two small queries.
 */
@Readiness
@HealthGroup("serving")
@Singleton
class TopicKeeper implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(TopicKeeper.class);
    private static final Duration INTERVAL = Duration.ofSeconds(5);
    private static final Duration RETRY = Duration.ofMillis(500);

    private final Broker broker;
    private final ProjectTopics projectTopics;
    private final Thread thread = new Thread(this::keep, "topic-keeper");

    private volatile boolean sharedTopicsMade;
    private volatile boolean stopped;
    private volatile @Nullable String trouble;

    TopicKeeper(Broker broker, ProjectTopics projectTopics) {
        this.broker = broker;
        this.projectTopics = projectTopics;
    }

    void start(@Observes StartupEvent event) {
        thread.setDaemon(true);
        thread.start();
    }

    void stop(@Observes ShutdownEvent event) {
        stopped = true;
        thread.interrupt();
    }

    /** Once ready it stays so: keys and projects can be served while the broker is away. */
    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder answer =
                HealthCheckResponse.named("Kafka topics").status(sharedTopicsMade);
        Optional.ofNullable(trouble).ifPresent(reason -> answer.withData("trouble", reason));
        return answer.build();
    }

    private void keep() {
        while (!stopped) {
            tryRound();
            try {
                Thread.sleep((sharedTopicsMade ? INTERVAL : RETRY).toMillis());
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    /** Logs only the start and the end of an outage, and each change in what the operator has to mend. */
    private void tryRound() {
        try {
            VertxContextSupport.subscribeAndAwait(this::round);
            if (trouble != null) {
                LOG.info("The topics are in order.");
            }
            trouble = null;
        } catch (Throwable failure) {
            boolean operators = failure instanceof TopicsAmiss;
            String reason = operators ? failure.getMessage() : failure.toString();
            if (!stopped && (trouble == null || (operators && !trouble.equals(reason)))) {
                LOG.warnf("Cannot look after the topics, and will keep trying: %s", reason);
            }
            trouble = reason;
        }
    }

    private Uni<Void> round() {
        return broker.topicNames()
                .call(existing -> broker.provide(TopicPlan.shared(Topics.PREFIX), existing))
                .call(() -> sharedTopicsMade ? Uni.createFrom().voidItem() : checkCommandPartitions())
                .invoke(() -> sharedTopicsMade = true)
                .chain(projectTopics::unsettled)
                .onItem()
                .transformToMulti(Multi.createFrom()::iterable)
                .onItem()
                .transformToUni(projectTopics::settle)
                // One project that the broker refuses must not hold up the others.
                .collectFailures()
                .concatenate()
                .onItem()
                .ignoreAsUni();
    }

    /** With fewer, some sessions would have no owner. */
    private Uni<Void> checkCommandPartitions() {
        return broker.partitionsOf(Topics.COMMANDS)
                .chain(found -> found == Topics.COMMAND_PARTITIONS
                        ? Uni.createFrom().voidItem()
                        : Uni.createFrom().failure(TopicsAmiss.commandPartitions(found)));
    }
}
