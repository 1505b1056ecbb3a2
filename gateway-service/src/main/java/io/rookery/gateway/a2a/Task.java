package io.rookery.gateway.a2a;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunError;
import io.rookery.contracts.run.RunStatus;
import io.rookery.gateway.dialect.Notices;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A run as A2A sees it. Its context is the session. */
record Task(
        UUID id,
        UUID contextId,
        Status status,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Artifact> artifacts) {

    record Status(
            String state,
            @Nullable TaskMessage message,
            @Nullable Instant timestamp) {}

    /** The one artifact of a task. */
    record Artifact(String artifactId, List<Part> parts) {
        static Artifact of(Part part) {
            return new Artifact("answer", List.of(part));
        }
    }

    record Waiting(List<PersonRequest> waitingFor) {}

    static Task of(Run run) {
        JsonNode output = run.output();
        return new Task(
                run.id(),
                run.session(),
                statusOf(run),
                output == null || output.isNull() ? List.of() : List.of(Artifact.of(Part.of(output))));
    }

    /** For a run that has just been answered, and may still show the request. */
    static Task working(Run run) {
        return new Task(run.id(), run.session(), new Status("TASK_STATE_WORKING", null, null), List.of());
    }

    private static Status statusOf(Run run) {
        String state = switch (run.status()) {
            case QUEUED -> "SUBMITTED";
            case RUNNING -> "WORKING";
            // What only others may approve is beyond the client's input.
            case WAITING -> run.requestsToItsUser().isEmpty() ? "AUTH_REQUIRED" : "INPUT_REQUIRED";
            case COMPLETED -> "COMPLETED";
            case FAILED -> "FAILED";
            case CANCELLED -> "CANCELED";
        };
        return new Status("TASK_STATE_" + state, explanationOf(run), run.endedAt());
    }

    private static @Nullable TaskMessage explanationOf(Run run) {
        RunError error = run.error();
        if (error != null) {
            return message(run, error.message(), error);
        }
        return run.status() == RunStatus.WAITING
                ? message(run, Notices.of(run.waitingFor()), new Waiting(run.waitingFor()))
                : null;
    }

    private static TaskMessage message(Run run, String text, Object data) {
        return new TaskMessage(
                Digests.derivedId("status", run.id().toString(), Json.write(data))
                        .toString(),
                run.session().toString(),
                run.id().toString(),
                "ROLE_AGENT",
                List.of(Part.ofText(text), Part.of(Json.MAPPER.valueToTree(data))));
    }
}
