package io.rookery.config.topic;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.kafka.TopicPlan;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.core.Vertx;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Lists, creates and deletes topics. Every call can be repeated, and gives up after a few seconds. */
@Singleton
class Broker {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final int MAX_DEFAULT_REPLICAS = 3;

    private final Map<String, Object> settings;
    private final Optional<Short> replicationFactor;
    private final boolean mayCreate;
    private final Vertx vertx;
    private @Nullable Admin admin;

    Broker(
            @Identifier("default-kafka-broker") Map<String, Object> kafka,
            @ConfigProperty(name = "rookery.kafka-replication-factor") Optional<Short> replicationFactor,
            @ConfigProperty(name = "rookery.kafka-create-topics", defaultValue = "true") boolean mayCreate,
            Vertx vertx) {
        this.settings = new HashMap<>(kafka);
        this.settings.keySet().retainAll(AdminClientConfig.configNames());
        this.settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        this.settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        this.replicationFactor = replicationFactor;
        this.mayCreate = mayCreate;
        this.vertx = vertx;
    }

    Uni<Set<String>> topicNames() {
        return onWorker(() -> admin().listTopics().names().get());
    }

    Uni<Integer> partitionsOf(String topic) {
        return onWorker(() -> requireNonNull(admin().describeTopics(List.of(topic))
                        .allTopicNames()
                        .get()
                        .get(topic))
                .partitions()
                .size());
    }

    /** Creates those that are missing, or fails with {@link TopicsAmiss} if that is left to the operator. */
    Uni<Void> provide(List<TopicPlan> plans, Set<String> existing) {
        List<TopicPlan> missing =
                plans.stream().filter(plan -> !existing.contains(plan.name())).toList();
        if (missing.isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        if (!mayCreate) {
            return Uni.createFrom().failure(TopicsAmiss.missing(missing));
        }
        return create(missing)
                .onFailure(failure -> failure.getCause() instanceof TopicAuthorizationException)
                .transform(refusal -> TopicsAmiss.missing(missing));
    }

    /** As the other, for a caller who cannot tell which exist. */
    Uni<Void> provide(List<TopicPlan> plans) {
        return (mayCreate ? Uni.createFrom().item(Set.<String>of()) : topicNames())
                .chain(existing -> provide(plans, existing));
    }

    private Uni<Void> create(List<TopicPlan> plans) {
        return onWorker(() -> {
            short replicas = replicas();
            List<NewTopic> topics = plans.stream()
                    .map(plan ->
                            new NewTopic(plan.name(), plan.partitions(), replicas).configs(plan.settings(replicas)))
                    .toList();
            await(admin().createTopics(topics).values().values(), TopicExistsException.class);
            return null;
        });
    }

    /** Topics that the operator made are the operator's to delete. */
    Uni<Void> delete(List<TopicPlan> plans) {
        if (!mayCreate) {
            return Uni.createFrom().voidItem();
        }
        return onWorker(() -> {
            List<String> names = plans.stream().map(TopicPlan::name).toList();
            await(admin().deleteTopics(names).topicNameValues().values(), UnknownTopicOrPartitionException.class);
            return null;
        });
    }

    @PreDestroy
    synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }

    // Made on first use, because it cannot be made while the broker's name does not resolve.
    private synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(settings);
        }
        return admin;
    }

    private short replicas() throws ExecutionException, InterruptedException {
        if (replicationFactor.isPresent()) {
            return replicationFactor.get();
        }
        return (short) Math.min(
                MAX_DEFAULT_REPLICAS, admin().describeCluster().nodes().get().size());
    }

    private static void await(Collection<KafkaFuture<Void>> outcomes, Class<? extends Exception> alreadySo)
            throws ExecutionException, InterruptedException {
        for (KafkaFuture<Void> outcome : outcomes) {
            try {
                outcome.get();
            } catch (ExecutionException e) {
                if (!alreadySo.isInstance(e.getCause())) {
                    throw e;
                }
            }
        }
    }

    /** The answer comes back on the caller's context, where its transaction is. */
    private <T> Uni<T> onWorker(Callable<T> call) {
        return vertx.executeBlocking(call, false);
    }
}
