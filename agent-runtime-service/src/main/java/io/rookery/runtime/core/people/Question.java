package io.rookery.runtime.core.people;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.eval.Rehearsal;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.projectfile.spec.ApprovalSpec;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.RemoteCall;
import io.rookery.runtime.core.frame.Scope;
import io.rookery.runtime.core.frame.Waiting;
import io.rookery.runtime.core.rehearsal.Playback;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.state.Wait;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Waits for a person. It closes with their {@link Outcome.Response}, and the frame above it makes sense of that. */
public record Question(PersonRequest request) implements Waiting {

    private record Subject(
            @Nullable String server,
            @Nullable String tool,
            @Nullable ObjectNode arguments,
            @Nullable String link,
            @Nullable Instant deadline) {
        static final Subject NONE = new Subject(null, null, null, null, null);
    }

    /** For the user to answer. */
    public static Question of(Scope scope, UUID id, PersonRequest.Kind kind, String text, List<String> options) {
        return of(scope, id, kind, text, options, Subject.NONE, ApprovalSpec.REQUIRED);
    }

    /** For the user to answer, on behalf of a tool server, and before that server stops waiting. */
    static Question from(Scope scope, String server, Interview.Next next, @Nullable Instant deadline) {
        return of(
                scope,
                scope.idOfNextChild(),
                next.kind(),
                next.text(),
                next.options(),
                new Subject(server, null, null, next.link(), deadline),
                ApprovalSpec.REQUIRED);
    }

    /** For whoever approves the tool's calls. */
    public static Question about(Scope scope, RemoteCall call, PersonRequest.Kind kind, String text) {
        ApprovalSpec approval =
                scope.spec().toolServer(call.server()).rulesOf(call.tool()).approval();
        return of(
                scope,
                scope.idOfNextChild(),
                kind,
                text,
                List.of(),
                new Subject(call.server(), call.tool(), call.arguments(), null, null),
                requireNonNullElse(approval, ApprovalSpec.REQUIRED));
    }

    private static Question of(
            Scope scope,
            UUID id,
            PersonRequest.Kind kind,
            String text,
            List<String> options,
            Subject subject,
            ApprovalSpec rules) {
        RunState run = scope.run();
        Instant now = scope.now().truncatedTo(ChronoUnit.MILLIS);
        int seconds = requireNonNullElse(
                rules.timeoutSeconds(), scope.agent().limits().answerSeconds());
        Instant end = now.plusSeconds(seconds);
        return new Question(new PersonRequest(
                id,
                kind,
                run.id(),
                run.assignment().caller().id(),
                run.agentOf(scope.node()),
                text,
                options,
                subject.server(),
                subject.tool(),
                subject.arguments(),
                subject.link(),
                rules.by(),
                now,
                subject.deadline() != null && subject.deadline().isBefore(end) ? subject.deadline() : end));
    }

    /** The call that it is about. */
    public RemoteCall call() {
        return new RemoteCall(
                requireNonNull(request.server()), requireNonNull(request.tool()), requireNonNull(request.arguments()));
    }

    @Override
    public Optional<JournalRecord> next(Scope scope) {
        Rehearsal rehearsal = scope.run().assignment().rehearsal();
        return rehearsal == null ? scope.waits() : scope.close(Playback.answerTo(rehearsal, scope.run(), scope.node()));
    }

    @Override
    public List<PersonRequest> requests(RunState run, Node node) {
        return List.of(request);
    }

    @Override
    public Optional<Wait> waitIn(RunState run, Node node) {
        return Optional.of(new Wait(request.request(), request.expiresAt(), request));
    }
}
