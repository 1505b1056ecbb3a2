package io.rookery.gateway.mcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.gateway.dialect.Notices;
import io.rookery.kit.run.Runs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A run's requests to its user as MCP's input requests, and the user's responses as answers. */
final class Forms {
    private static final JsonNode WORDS = Json.read("""
            {"type": "object", "required": ["text"], "properties": {"text": {"type": "string", "title": "Answer"}}}""", JsonNode.class);
    private static final JsonNode VERDICT = Json.read("""
            {"type": "object", "required": ["approve"], "properties":
             {"approve": {"type": "boolean", "title": "Approve"}, "text": {"type": "string", "title": "Remark"}}}""", JsonNode.class);

    record InputRequired(
            String resultType,
            Map<UUID, InputRequest> inputRequests,
            UUID requestState,
            @JsonProperty("_meta") Meta meta) {}

    record InputRequest(String method, Form params) {}

    record Form(String mode, String message, JsonNode requestedSchema) {}

    record Meta(@JsonProperty("io.rookery/session_id") UUID session) {}

    private Forms() {}

    /** Empty unless the run waits for its own user. */
    static Optional<InputRequired> of(Run run) {
        Map<UUID, InputRequest> requests = new LinkedHashMap<>();
        run.requestsToItsUser()
                .forEach(request ->
                        requests.put(request.request(), new InputRequest("elicitation/create", formOf(request))));
        return requests.isEmpty()
                ? Optional.empty()
                : Optional.of(new InputRequired("input_required", requests, run.id(), new Meta(run.session())));
    }

    /** A form that was dismissed is no answer: its request goes on waiting. */
    static List<Answer> answersIn(Map<String, JsonNode> responses) {
        if (responses.size() > Runs.MAX_ANSWERS) {
            throw ProblemException.invalid("inputResponses may have " + Runs.MAX_ANSWERS + " entries at most.");
        }
        return responses.entrySet().stream()
                .filter(response -> !isDismissed(response.getValue()))
                .map(response -> answerOf(response.getKey(), response.getValue()))
                .toList();
    }

    static boolean isDismissed(JsonNode response) {
        return response.path("action").asText().equals("cancel");
    }

    private static Answer answerOf(String request, JsonNode response) {
        JsonNode content = response.path("content");
        return switch (response.path("action").asText()) {
            case "decline" -> new Answer(request, false, null, null);
            case "accept" ->
                new Answer(
                        request,
                        content.path("approve").isBoolean()
                                ? content.path("approve").booleanValue()
                                : null,
                        content.path("text").textValue(),
                        null);
            default -> throw ProblemException.invalid("The action of a response is accept, decline or cancel.");
        };
    }

    private static Form formOf(PersonRequest request) {
        String arguments = request.arguments() == null ? "" : "\n" + request.arguments();
        return new Form("form", Notices.of(request) + arguments, request.kind().wantsText() ? WORDS : VERDICT);
    }
}
