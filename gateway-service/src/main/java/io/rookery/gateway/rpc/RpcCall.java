package io.rookery.gateway.rpc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.kit.http.StrictJson;
import org.jspecify.annotations.Nullable;

/** One JSON-RPC 2.0 request. Without an id it is a notification. */
public record RpcCall(@Nullable JsonNode id, String method, ObjectNode params) {
    public static final String VERSION = "2.0";

    record Success(String jsonrpc, @Nullable JsonNode id, Object result) {}

    /** Fails with an {@link RpcError}. Batches are refused: no protocol here has them. */
    public static RpcCall read(byte[] body) {
        JsonNode message;
        try {
            message = StrictJson.parseValue(body);
        } catch (ProblemException broken) {
            throw new RpcError(RpcError.PARSE_ERROR, broken.problem().detail());
        }
        if (message.isMissingNode()) {
            throw new RpcError(RpcError.PARSE_ERROR, "The body is empty.");
        }
        JsonNode id = message.get("id");
        JsonNode params = message.path("params");
        if (!VERSION.equals(message.path("jsonrpc").textValue())
                || !message.path("method").isTextual()
                || !(id == null || id.isTextual() || id.isNumber())
                || !(params.isObject() || params.isMissingNode())) {
            throw new RpcError(
                    RpcError.INVALID_REQUEST,
                    "Send one object with jsonrpc \"2.0\", a method, a string or number as id, and an object as params.");
        }
        return new RpcCall(
                id, message.path("method").textValue(), params instanceof ObjectNode given ? given : Json.object());
    }

    public <T> T params(Class<T> type) {
        return StrictJson.bind(params, type);
    }

    public Object success(Object result) {
        return new Success(VERSION, id, result);
    }
}
