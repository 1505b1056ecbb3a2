package io.rookery.gateway.rpc;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.http.ProblemException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A refusal in JSON-RPC's terms. It is an answer and not a defect, so it has no stack trace. */
public final class RpcError extends RuntimeException {
    public static final int PARSE_ERROR = -32700;
    public static final int INVALID_REQUEST = -32600;
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INVALID_PARAMS = -32602;

    private final transient Detail detail;

    record Detail(int code, String message, @Nullable Object data) {}

    @JsonInclude(JsonInclude.Include.ALWAYS)
    record Failure(String jsonrpc, @Nullable JsonNode id, Detail error) {}

    public RpcError(int code, String message) {
        this(code, message, null);
    }

    public RpcError(int code, String message, @Nullable Object data) {
        super(message, null, false, false);
        detail = new Detail(code, message, data);
    }

    public static RpcError unknownMethod() {
        return new RpcError(METHOD_NOT_FOUND, "There is no such method.");
    }

    /** A problem with what was asked becomes an error. One of rights, rate or outage stays HTTP's, where clients look for it. */
    public static Throwable of(Throwable failure) {
        return failure instanceof ProblemException refusal
                        && Set.of(400, 404, 409, 413, 422)
                                .contains(refusal.problem().status())
                ? new RpcError(INVALID_PARAMS, refusal.problem().detail())
                : failure;
    }

    public int code() {
        return detail.code();
    }

    /** The id is null where the request could not be read. */
    public Object answering(@Nullable JsonNode id) {
        return new Failure(RpcCall.VERSION, id, detail);
    }
}
