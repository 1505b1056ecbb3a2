package io.rookery.gateway.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.kit.http.StrictJson;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of {@code tools/call}.
 *
 * @param requestState the id of the run whose requests are answered. It needs no seal: the runtime checks whose run it is
 */
@JsonIgnoreProperties(ignoreUnknown = true)
record ToolCall(
        @Nullable String name,
        @Nullable ObjectNode arguments,
        @Nullable String requestState,
        Map<String, JsonNode> inputResponses,
        @JsonProperty("_meta") @Nullable Meta meta) {
    /** Most clients give up on a call after a minute. */
    private static final int USUAL_WAIT_SECONDS = 45;

    /** Less than the half hour after which a silent connection is closed. */
    private static final int MAX_WAIT_SECONDS = 1500;

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Meta(
            @Nullable JsonNode progressToken,

            @JsonProperty("io.rookery/idempotencyKey") @Nullable
            String idempotencyKey,

            @JsonProperty("io.rookery/waitSeconds") @Nullable
            Integer waitSeconds) {}

    <T> T arguments(Class<T> type) {
        return StrictJson.bind(requireNonNullElse(arguments, Json.object()), type);
    }

    @Nullable
    JsonNode progressToken() {
        return meta == null
                        || meta.progressToken() == null
                        || meta.progressToken().isNull()
                ? null
                : meta.progressToken();
    }

    @Nullable
    String idempotencyKey() {
        return meta == null ? null : meta.idempotencyKey();
    }

    Duration patience() {
        int seconds = meta == null || meta.waitSeconds() == null ? USUAL_WAIT_SECONDS : meta.waitSeconds();
        if (seconds < 1 || seconds > MAX_WAIT_SECONDS) {
            throw ProblemException.invalid("io.rookery/waitSeconds must be from 1 to " + MAX_WAIT_SECONDS + ".");
        }
        return Duration.ofSeconds(seconds);
    }
}
