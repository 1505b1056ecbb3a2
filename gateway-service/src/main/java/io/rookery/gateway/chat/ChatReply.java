package io.rookery.gateway.chat;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.gateway.dialect.Notices;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The answer to a message. {@code run} and {@code waitingFor} are there only when the run needs a person. */
public record ChatReply(
        String response,
        String userId,
        @Nullable UUID run,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<PersonRequest> waitingFor) {

    /** Fails with a problem unless the settled run has an answer or waits. */
    static ChatReply of(Run run, String user) {
        if (run.status() == RunStatus.WAITING) {
            return new ChatReply(notice(run), user, run.id(), run.waitingFor());
        }
        if (run.status() == RunStatus.COMPLETED) {
            return new ChatReply(run.output() == null ? "" : Json.text(run.output()), user, null, List.of());
        }
        throw run.error() != null && run.status() == RunStatus.FAILED
                ? new ProblemException(500, run.error().code(), run.error().message())
                : new ProblemException(409, "cancelled", Notices.CANCELLED);
    }

    /** For clients that show nothing but the text. A question stands alone, because the next message answers it. */
    static String notice(Run run) {
        return run.openQuestion()
                .map(Notices::of)
                .orElseGet(() -> run.waitingFor().stream()
                                .map(request -> Notices.of(request) + " (request " + request.request() + ")\n")
                                .collect(Collectors.joining())
                        + "Further messages wait until run " + run.id()
                        + " is answered or cancelled through the runs API.");
    }
}
