package io.rookery.runtime.trigger;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Names;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.http.Problems;
import io.rookery.kit.trigger.TriggerPolicy;
import io.rookery.projectfile.spec.TriggerSpec;
import io.rookery.runtime.backlog.Census;
import io.rookery.runtime.task.TaskResults;
import io.rookery.runtime.webhook.Signature;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes Standard Webhooks from outside. The signature is their only credential. */
@Singleton
class Deliveries {
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    private final ConfigCache config;
    private final TriggerPolicy policy;
    private final Firings firings;
    private final Misses misses;
    private final Census census;

    record Delivery(String id, long timestamp, String signature, Buffer body) {
        static Delivery of(@Nullable String id, @Nullable String timestamp, @Nullable String signature, byte[] body) {
            if (id == null
                    || !Names.isUsable(id)
                    || timestamp == null
                    || !timestamp.matches("[1-9]\\d{0,14}")
                    || signature == null) {
                throw ProblemException.invalid("Send the headers webhook-id (1 to " + Names.MAX_LENGTH
                        + " characters), webhook-timestamp (seconds since 1970) and webhook-signature.");
            }
            return new Delivery(id, Long.parseLong(timestamp), signature, Buffer.buffer(body));
        }
    }

    Deliveries(ConfigCache config, TriggerPolicy policy, Firings firings, Misses misses, Census census) {
        this.config = config;
        this.policy = policy;
        this.firings = firings;
        this.misses = misses;
        this.census = census;
    }

    /** Gives the run's id once that is stored. */
    Uni<UUID> take(String project, String name, Delivery delivery) {
        return config.project(project)
                .chain(head -> config.live(head).map(file -> new LiveTrigger(head, file, name)))
                .call(trigger -> verify(trigger, delivery))
                // Whoever lacks the secret learns nothing, not even that the project exists.
                .onFailure(ProblemException::isRefusal)
                .transform(refusal -> unverified())
                .invoke(trigger -> admit(trigger, delivery))
                .chain(trigger -> start(trigger, delivery));
    }

    private Uni<?> verify(LiveTrigger trigger, Delivery delivery) {
        TriggerSpec spec = trigger.file().triggers().get(trigger.name());
        if (spec == null || spec.webhook() == null) {
            throw unverified();
        }
        return secretOf(trigger, spec.webhook()).invoke(secret -> {
            if (!Signature.isAmong(
                    delivery.signature(),
                    secret,
                    delivery.id(),
                    delivery.timestamp(),
                    delivery.body().getBytes())) {
                throw unverified();
            }
        });
    }

    /** Fails with a 4xx problem if it is not set. */
    Uni<String> secretOf(LiveTrigger trigger, TriggerSpec.Webhook webhook) {
        return config.withSecrets(trigger.project().id(), Map.of("secret", webhook.secret()))
                .map(filled -> requireNonNull(filled.get("secret")));
    }

    private void admit(LiveTrigger trigger, Delivery delivery) {
        if (Duration.between(Instant.ofEpochSecond(delivery.timestamp()), Instant.now())
                        .abs()
                        .compareTo(TOLERANCE)
                > 0) {
            throw new ProblemException(
                    403,
                    "stale_timestamp",
                    "webhook-timestamp is more than " + TOLERANCE.toMinutes()
                            + " minutes from now. Sign each try anew.");
        }
        if (!trigger.spec().enabled()) {
            throw new ProblemException(409, "trigger_closed", "The trigger is disabled.");
        }
        policy.refusalOf(trigger.project().name(), trigger.name(), trigger.spec())
                .ifPresent(reason -> {
                    throw new ProblemException(409, "trigger_closed", reason);
                });
    }

    private Uni<UUID> start(LiveTrigger trigger, Delivery delivery) {
        return Uni.createFrom()
                .item(() -> Occasion.ofDelivery(
                        delivery.id(),
                        delivery.body().getBytes(),
                        requireNonNull(trigger.spec().webhook())))
                .call(occasion -> census.isFull(trigger.project().id(), true)
                        ? firings.refuseUnlessRepeat(
                                trigger,
                                occasion,
                                Origins.of(trigger, occasion.id()),
                                Census.refusal().problem())
                        : firings.start(trigger, occasion, Origins.of(trigger, occasion.id())))
                .map(occasion -> Firings.runOf(trigger, occasion))
                // One that is to be sent again later has not been rejected.
                .onFailure(failure -> ProblemException.isRefusal(failure)
                        && Problems.of(failure).status() != 429)
                .call(refusal -> misses.note(
                        trigger,
                        delivery.id(),
                        Misses.REJECTED,
                        TaskResults.Rejection.of(delivery.id(), Problems.of(refusal), null, null)
                                .error()));
    }

    private static ProblemException unverified() {
        return new ProblemException(
                403, "invalid_signature", "There is no such trigger, or the signature was not made with its secret.");
    }
}
