package io.rookery.bridge.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.bridge.remote.Access;
import io.rookery.bridge.remote.Addresses;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.InputNeed;
import io.rookery.contracts.tool.Resumption;
import java.util.stream.IntStream;

/** Reads what a server wants from the user. */
final class Elicitations {
    static final String METHOD = "elicitation/create";

    /** The error of 2025-11-25 for a call that cannot begin until the user has visited a page. */
    static final int VISIT_REQUIRED = -32042;

    private static final int MAX_ASKS = 10;
    private static final int MAX_ASK_LENGTH = 32 << 10;
    private static final int MAX_STATE_LENGTH = 128 << 10;

    private Elicitations() {}

    /** Of an {@code input_required} result. */
    static InputNeed ofRound(Access access, JsonNode result) {
        JsonNode requests = result.path("inputRequests");
        String state = result.path("requestState").textValue();
        if (requests.size() > MAX_ASKS || (state != null && state.length() > MAX_STATE_LENGTH)) {
            throw tooMuch();
        }
        if (requests.valueStream()
                .anyMatch(request -> !request.path("method").asText().equals(METHOD))) {
            throw ServerFailure.notRun("it asks for sampling or roots, which Rookery does not offer");
        }
        return new InputNeed(
                new Resumption.NextRound(state),
                requests.propertyStream()
                        .map(request -> askOf(
                                access, request.getKey(), request.getValue().path("params")))
                        .toList());
    }

    /** Of the data of a {@link #VISIT_REQUIRED} error. */
    static InputNeed ofVisits(Access access, JsonNode data) {
        JsonNode visits = data.path("elicitations");
        if (visits.size() > MAX_ASKS) {
            throw tooMuch();
        }
        return new InputNeed(
                new Resumption.Anew(),
                IntStream.range(0, visits.size())
                        .mapToObj(index -> askOf(access, "visit" + index, visits.path(index)))
                        .toList());
    }

    static InputNeed.Ask askOf(Access access, String id, JsonNode params) {
        String text = params.toString();
        if (text.length() > MAX_ASK_LENGTH) {
            throw tooMuch();
        }
        JsonNode shown = Json.tryRead(access.hideSecrets(text)).orElseGet(Json::object);
        String message = shown.path("message").asText();
        if (!shown.path("mode").asText().equals("url")) {
            return new InputNeed.Ask(
                    id,
                    InputNeed.Mode.FORM,
                    message,
                    shown.get("requestedSchema") instanceof ObjectNode schema ? schema : Json.object(),
                    null);
        }
        String link = shown.path("url").asText();
        if (!Addresses.isWeb(link)) {
            throw ServerFailure.notRun("it asks the user to open something that is no web address");
        }
        return new InputNeed.Ask(id, InputNeed.Mode.LINK, message, null, link);
    }

    private static ServerFailure tooMuch() {
        return ServerFailure.notRun("it asks more of the user at once than Rookery passes on");
    }
}
