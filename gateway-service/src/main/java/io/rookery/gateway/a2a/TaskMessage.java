package io.rookery.gateway.a2a;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.http.ProblemException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Clients that are made from A2A's Protocol Buffers may send an empty string for an id that is not set. */
@JsonIgnoreProperties(ignoreUnknown = true)
record TaskMessage(String messageId, String contextId, String taskId, String role, List<Part> parts) {

    TaskMessage {
        messageId = requireNonNullElse(messageId, "");
        contextId = requireNonNullElse(contextId, "");
        taskId = requireNonNullElse(taskId, "");
        role = requireNonNullElse(role, "");
    }

    /** Its text, or its data. */
    JsonNode content() {
        if (messageId.isEmpty()
                || !role.equals("ROLE_USER")
                || parts.isEmpty()
                || parts.stream().anyMatch(Objects::isNull)) {
            throw ProblemException.invalid("message needs a messageId, the role ROLE_USER and parts.");
        }
        if (parts.stream().allMatch(part -> part.text() != null)) {
            return TextNode.valueOf(parts.stream().map(Part::text).collect(Collectors.joining("\n")));
        }
        JsonNode data = parts.get(0).data();
        if (parts.size() > 1 || data == null) {
            throw A2aErrors.unsupportedContent();
        }
        return data;
    }
}
