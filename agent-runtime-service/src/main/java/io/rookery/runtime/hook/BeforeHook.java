package io.rookery.runtime.hook;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.json.Json;
import io.rookery.kit.audit.Audit;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.database.Failures;
import io.rookery.kit.loop.Contexts;
import io.rookery.projectfile.spec.HooksSpec;
import io.rookery.runtime.core.Input;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.RemoteCall;
import io.rookery.runtime.core.state.Assignment;
import io.rookery.runtime.step.StepCall;
import io.rookery.runtime.step.StepFilter;
import io.rookery.runtime.webhook.Post;
import io.rookery.runtime.webhook.Receivers;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks the project's hook whether a step may be taken. */
@Singleton
@Priority(8000)
class BeforeHook implements StepFilter {
    private static final String REFUSED = "hook_refused";
    private static final String UNAVAILABLE = "hook_unavailable";
    private static final int MAX_REASON_LENGTH = 500;

    private final ConfigCache config;
    private final Receivers receivers;
    private final Audit audit;
    private final Vertx vertx;

    record Proposal(
            String project,
            @JsonUnwrapped HookedStep subject,
            @Nullable ObjectNode arguments) {}

    BeforeHook(ConfigCache config, Receivers receivers, Audit audit, Vertx vertx) {
        this.config = config;
        this.receivers = receivers;
        this.audit = audit;
        this.vertx = vertx;
    }

    @Override
    public Uni<Input.StepEnded> around(StepCall call, Function<StepCall, Uni<Input.StepEnded>> rest) {
        HooksSpec.Before hook =
                call.spec().hooks() == null ? null : call.spec().hooks().before();
        HookedStep step = hook == null
                ? null
                : HookedStep.of(call.run(), call.step(), hook.steps()).orElse(null);
        if (hook == null || step == null) {
            return rest.apply(call);
        }
        Context lane = vertx.getOrCreateContext();
        return veto(call, step, hook).chain(veto -> {
            if (veto.isPresent()) {
                note(call, step, "step.refused", veto.get().code());
                return Uni.createFrom().item(call.endsAs(honest(call, veto.get())));
            }
            // An outage is waited out here, or the hook would be asked again about a call that may have been made.
            return Failures.<Input.StepEnded>outlast(
                    "perform a step",
                    () -> Uni.createFrom().deferred(() -> rest.apply(call)).runSubscriptionOn(Contexts.soonest(lane)));
        });
    }

    private Uni<Optional<Outcome.Failure>> veto(StepCall call, HookedStep step, HooksSpec.Before hook) {
        UUID project = call.run().assignment().revision().project();
        ObjectNode arguments = call.step().frame() instanceof RemoteCall remote ? remote.arguments() : null;
        return config.project(project)
                .map(head -> new Post.Event("step.proposed", Instant.now(), new Proposal(head.name(), step, arguments)))
                .map(event -> new Post(project, hook.url(), hook.secret(), "before-" + step.step(), event))
                .chain(post -> receivers.ask(post, Duration.ofSeconds(hook.timeoutSeconds())))
                .map(BeforeHook::vetoIn)
                .onFailure(Receivers.NoAnswer.class)
                .recoverWithItem(silence -> {
                    if (hook.failOpen()) {
                        note(call, step, "hook.skipped", UNAVAILABLE);
                        return Optional.empty();
                    }
                    return Optional.of(new Outcome.Failure(
                            UNAVAILABLE,
                            "The step was not taken, because the project's hook gave no verdict. " + silence.reason()));
                });
    }

    private static Optional<Outcome.Failure> vetoIn(String answer) {
        JsonNode verdict = Json.tryRead(answer)
                .filter(value -> value.path("allow").isBoolean())
                .orElseThrow(() -> new Receivers.NoAnswer(
                        "The receiver's answer is not a JSON object with true or false for \"allow\"."));
        if (verdict.path("allow").booleanValue()) {
            return Optional.empty();
        }
        String reason = verdict.path("reason").asText("").strip();
        return Optional.of(new Outcome.Failure(
                REFUSED,
                ("The project's hook refused this step. "
                                + reason.substring(0, Math.min(reason.length(), MAX_REASON_LENGTH)))
                        .strip()));
    }

    /** The replica that had the step before may have been allowed to make the call. */
    private static Outcome honest(StepCall call, Outcome.Failure veto) {
        return call.step().frame() instanceof RemoteCall && call.step().dispatches() > 1
                ? new Outcome.Failure(
                        RemoteCall.OUTCOME_UNKNOWN,
                        "The call was interrupted, and may or may not have taken effect. Then this came of going on with it: "
                                + veto.text())
                : veto;
    }

    private void note(StepCall call, HookedStep step, String action, String code) {
        Assignment assignment = call.run().assignment();
        audit.note(AuditRecord.of(
                        assignment.caller(),
                        assignment.revision().project(),
                        action,
                        step.run().toString())
                .with("agent", step.agent())
                .with("step", step.step().toString())
                .with("code", code));
    }
}
