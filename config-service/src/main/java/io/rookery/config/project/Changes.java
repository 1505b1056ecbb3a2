package io.rookery.config.project;

import io.quarkus.hibernate.reactive.panache.Panache;
import io.rookery.contracts.config.ConfigChanged;
import io.rookery.contracts.config.UserChanged;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.kafka.Topics;
import io.rookery.kit.kafka.Publisher;
import io.rookery.kit.loop.Contexts;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jboss.logging.Logger;

/** Runs a change to a project in a transaction, and then tells the other services to drop what they have cached. */
@Singleton
public class Changes {
    private static final Logger LOG = Logger.getLogger(Changes.class);
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final Publisher publisher;

    Changes(Publisher publisher) {
        this.publisher = publisher;
    }

    /** {@code lock} gives the locked project, and {@code change} does the work on it. */
    public <T> Uni<T> commit(Supplier<Uni<Project>> lock, Function<Project, Uni<T>> change) {
        return Panache.withTransaction(() ->
                        lock.get().chain(project -> change.apply(project).map(result -> new Done<>(project, result))))
                .call(done -> announce(
                        done.project().name(),
                        new ConfigChanged(done.project().id(), done.project().name())))
                .map(Done::result);
    }

    public Uni<Void> announce(UserChanged change) {
        return announce(UserChanged.KEY, change);
    }

    // The change is committed and caches refresh by themselves, so a silent broker only makes it take longer to arrive.
    private Uni<Void> announce(String key, Object change) {
        Context request = Vertx.currentContext();
        byte[] notice = Json.bytes(change);
        return Uni.createFrom()
                .deferred(() -> publisher.send(new ProducerRecord<>(Topics.CONFIG, key, notice)))
                .ifNoItem()
                .after(PATIENCE)
                .fail()
                .onFailure()
                .invoke(failure -> LOG.warnf("Could not announce a change to %s: %s", key, failure.toString()))
                .onFailure()
                .recoverWithNull()
                // Kafka and the timer answer on threads of their own, where Hibernate cannot go on.
                .emitOn(Contexts.inTurn(request));
    }

    private record Done<T>(Project project, T result) {}
}
