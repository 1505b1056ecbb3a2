package io.rookery.bridge.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.ToolCallResult;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message of JSON-RPC 2.0: a request, a notification or an answer. */
public record Rpc(
        String jsonrpc,
        @Nullable JsonNode id,
        @Nullable String method,
        @Nullable JsonNode params,
        @Nullable JsonNode result,
        @Nullable Detail error) {
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INVALID_PARAMS = -32602;

    private static final String VERSION = "2.0";

    public record Detail(
            int code, @Nullable String message, @Nullable JsonNode data) {}

    /** The error with which a request was answered. */
    public static final class Refusal extends RuntimeException {
        private final transient Detail detail;

        Refusal(Detail detail) {
            super(detail.message(), null, false, false);
            this.detail = detail;
        }

        public Detail detail() {
            return detail;
        }

        /** For the model. */
        public ToolCallResult asResult() {
            JsonNode data = detail.data();
            return new ToolCallResult(
                    ToolCallResult.Status.FAILED,
                    "The tool's server answered with error " + detail.code() + ": " + detail.message()
                            + (data == null || data.isNull() ? "" : "\n" + data));
        }
    }

    public static Rpc request(String id, String method, JsonNode params) {
        return new Rpc(VERSION, TextNode.valueOf(id), method, params, null, null);
    }

    public static Rpc notification(String method, JsonNode params) {
        return new Rpc(VERSION, null, method, params, null, null);
    }

    public Rpc answeredWith(Object value) {
        return new Rpc(VERSION, id, null, null, Json.MAPPER.valueToTree(value), null);
    }

    public Rpc refusedWith(int code, String message) {
        return new Rpc(VERSION, id, null, null, null, new Detail(code, message, null));
    }

    public boolean isRequest() {
        return method != null && id != null && !id.isNull();
    }

    /** Of a message that came in reply to the request. A server that could not read that has no id to give. */
    public boolean answers(Rpc request) {
        return method == null && (Objects.equals(id, request.id()) || (error != null && (id == null || id.isNull())));
    }

    public boolean is(String name) {
        return name.equals(method);
    }

    public JsonNode parameters() {
        return params == null ? com.fasterxml.jackson.databind.node.MissingNode.getInstance() : params;
    }

    /** The result of an answer. Throws a {@link Refusal} for an error. */
    public JsonNode outcome() {
        if (error != null) {
            throw new Refusal(error);
        }
        if (result == null || !result.isObject()) {
            throw ServerFailure.lost("its answer has no result");
        }
        return result;
    }
}
