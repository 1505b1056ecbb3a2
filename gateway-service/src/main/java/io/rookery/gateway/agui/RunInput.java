package io.rookery.gateway.agui;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.run.Answer;
import io.rookery.gateway.dialect.MessageContent;
import io.rookery.kit.run.Runs;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is read of AG-UI's {@code RunAgentInput}. The thread's session holds the earlier messages. */
@JsonIgnoreProperties(ignoreUnknown = true)
record RunInput(String threadId, String runId, List<ThreadMessage> messages, List<Resumption> resume) {

    @JsonIgnoreProperties(ignoreUnknown = true)
    record ThreadMessage(
            @Nullable String id,
            @Nullable String role,
            @Nullable JsonNode content) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Resumption(
            @Nullable String interruptId,
            @Nullable String status,
            @Nullable JsonNode payload) {

        InterruptId interrupt() {
            return InterruptId.parse(requireNonNullElse(interruptId, ""));
        }

        Answer answer() {
            String request = interrupt().request().toString();
            if ("cancelled".equals(status)) {
                return new Answer(request, false, null, null);
            }
            if (!"resolved".equals(status) || payload == null) {
                throw ProblemException.invalid("An entry of resume is either cancelled, or resolved with a payload.");
            }
            return new Answer(
                    request,
                    payload.path("approved").isBoolean()
                            ? payload.path("approved").booleanValue()
                            : null,
                    (payload.isTextual() ? payload : payload.path("text")).textValue(),
                    payload.path("editedArgs") instanceof ObjectNode arguments ? arguments : null);
        }
    }

    RunInput checked() {
        if (threadId == null || runId == null || threadId.isEmpty() || runId.isEmpty()) {
            throw ProblemException.invalid("threadId and runId are required.");
        }
        if (messages.stream().anyMatch(Objects::isNull) || resume.stream().anyMatch(Objects::isNull)) {
            throw ProblemException.invalid("messages and resume must hold objects.");
        }
        if (resume.size() > Runs.MAX_ANSWERS
                || resume.stream()
                                .map(entry -> entry.interrupt().run())
                                .distinct()
                                .count()
                        > 1) {
            throw ProblemException.invalid(
                    "resume may answer only the interrupts of one run, " + Runs.MAX_ANSWERS + " at most.");
        }
        return this;
    }

    String lastSaid() {
        String id = messages.stream()
                .filter(message -> "user".equals(message.role()))
                .map(message -> String.valueOf(message.id()))
                .reduce("", (earlier, later) -> later);
        return Digests.sha256Hex(id).substring(0, 12);
    }

    /** A client must address its interrupts even when its user has gone on to say something else. */
    boolean hasNewMessage() {
        return resume.isEmpty()
                || (endsWithTheUser()
                        && !lastSaid().equals(resume.get(0).interrupt().lastSaid()));
    }

    private boolean endsWithTheUser() {
        return !messages.isEmpty()
                && "user".equals(messages.get(messages.size() - 1).role());
    }

    TextNode input() {
        if (!endsWithTheUser()) {
            throw ProblemException.invalid("Without resume, messages must end with a message of the user.");
        }
        return TextNode.valueOf(
                MessageContent.wholeText(messages.get(messages.size() - 1).content()));
    }
}
