package io.rookery.runtime.trigger;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.http.Problem;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.RunRequest;
import io.rookery.kit.database.Failures;
import io.rookery.kit.http.Problems;
import io.rookery.kit.run.RunOrders;
import io.rookery.projectfile.spec.TriggerSpec;
import io.rookery.runtime.intake.Arrival;
import io.rookery.runtime.intake.Intake;
import io.rookery.runtime.outbox.Outbox;
import io.rookery.runtime.task.Origin;
import io.rookery.runtime.task.TaskResults;
import io.rookery.runtime.task.TaskRights;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes of an occasion a stored run, or a stored rejection. Either can be repeated. */
@Singleton
class Firings {
    private final RunOrders orders;
    private final Intake intake;
    private final Outbox outbox;
    private final Misses misses;

    Firings(RunOrders orders, Intake intake, Outbox outbox, Misses misses) {
        this.orders = orders;
        this.intake = intake;
        this.outbox = outbox;
        this.misses = misses;
    }

    static UUID runOf(LiveTrigger trigger, Occasion occasion) {
        return RunOrders.runOf(trigger.project().id(), callerOf(trigger), keyOf(trigger, occasion));
    }

    /** Fails with a 4xx problem if it cannot become a run. */
    Uni<Void> start(LiveTrigger trigger, Occasion occasion, Origin origin) {
        return Uni.createFrom()
                .item(() -> Template.inputOf(trigger.spec().input(), occasion.values()))
                .onItemOrFailure()
                .transformToUni((input, failure) -> failure == null
                        ? arrivalOf(trigger, occasion, origin, input).chain(this::accept)
                        : refuseUnlessRepeat(trigger, occasion, origin, Problems.of(failure)));
    }

    /** What has become a run once is that run, though it could not become one now. */
    Uni<Void> refuseUnlessRepeat(LiveTrigger trigger, Occasion occasion, Origin origin, Problem reason) {
        return arrivalOf(trigger, occasion, origin, TextNode.valueOf(trigger.name()))
                .map(arrival -> arrival.refusedWith(reason))
                .chain(this::accept);
    }

    private Uni<Arrival> arrivalOf(LiveTrigger trigger, Occasion occasion, Origin origin, JsonNode input) {
        return Uni.createFrom()
                .deferred(() -> orders.place(
                        trigger.project(), callerOf(trigger), requestOf(trigger, input), keyOf(trigger, occasion)))
                .map(order -> Arrival.ofTrigger(
                        order, occasion.fingerprint(), new Arrival.ReplyTo(null, occasion.id(), origin)));
    }

    private Uni<Void> accept(Arrival arrival) {
        return intake.accept(arrival, stored -> {
            if (stored.repeat()) {
                outbox.relay();
            }
        });
    }

    /** For a source that waits for no answer. Fails only in an outage. */
    Uni<Void> startOrReject(
            LiveTrigger trigger, Occasion occasion, Origin origin, TaskResults.Rejection.@Nullable Place place) {
        return start(trigger, occasion, origin)
                .onFailure(failure -> !Failures.mayPass(failure))
                .recoverWithUni(failure -> reject(trigger, occasion.id(), origin, place, failure));
    }

    /** A mailbox is not told, or a topic of bad records would flood it. */
    Uni<Void> reject(
            LiveTrigger trigger,
            String id,
            Origin origin,
            TaskResults.Rejection.@Nullable Place place,
            Throwable cause) {
        TaskResults.Rejection rejection = TaskResults.Rejection.of(id, Problems.of(cause), null, place);
        ObjectNode result = Json.MAPPER.valueToTree(rejection);
        String key =
                "rejected-" + Digests.derivedId(trigger.project().id().toString(), trigger.name(), result.toString());
        return Multi.createFrom()
                .iterable(origin.routes())
                .filter(route -> !route.carrier().equals(ToMailbox.NAME))
                .call(route -> outbox.add(
                        trigger.project().id(),
                        route.carrier(),
                        route.destination(),
                        key,
                        new Origin.Dispatch(null, null, route.address(), Instant.now(), origin, result)))
                .onItem()
                .ignoreAsUni()
                .chain(() -> misses.note(trigger, id, Misses.REJECTED, rejection.error()));
    }

    private static RunRequest requestOf(LiveTrigger trigger, JsonNode input) {
        return new RunRequest(
                input,
                trigger.spec().agent(),
                null,
                null,
                null,
                Json.object().put("trigger", trigger.name()),
                List.of(),
                null,
                null);
    }

    private static Caller callerOf(LiveTrigger trigger) {
        return TaskRights.ofTrigger(trigger.project(), trigger.file(), trigger.name());
    }

    private static String keyOf(LiveTrigger trigger, Occasion occasion) {
        TriggerSpec.Kafka kafka = trigger.spec().kafka();
        return Digests.derivedId("trigger", trigger.name(), kafka == null ? "" : kafka.topic(), occasion.identity())
                .toString();
    }
}
