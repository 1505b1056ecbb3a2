package io.rookery.gateway.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.gateway.rpc.RpcCall;
import io.rookery.gateway.rpc.RpcError;
import io.vertx.core.MultiMap;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The revision of MCP in which one request is made.
 *
 * @param latest whether it is 2026-07-28, where each request says what its client can do
 * @param showsForms whether the client can put a question before its user
 */
record Revision(boolean latest, boolean showsForms) {
    static final String LATEST = "2026-07-28";
    /** Those that begin with {@code initialize}, newest first. They differ in nothing that is offered here. */
    static final List<String> EARLIER = List.of("2025-11-25", "2025-06-18", "2025-03-26");

    private static final String HEADER = "MCP-Protocol-Version";
    private static final Pattern ENCODED = Pattern.compile("=\\?base64\\?([A-Za-z0-9+/]+={0,2})\\?=");
    private static final int HEADER_MISMATCH = -32020;
    private static final int UNSUPPORTED_VERSION = -32022;

    record Versions(List<String> supported, String requested) {}

    static Revision of(MultiMap headers, RpcCall call) {
        JsonNode meta = call.params().path("_meta");
        String declared = meta.path("io.modelcontextprotocol/protocolVersion").textValue();
        JsonNode capabilities = meta.path("io.modelcontextprotocol/clientCapabilities");
        String header = headers.get(HEADER);
        if (declared == null && isEarlier(headers)) {
            return new Revision(false, false);
        }
        if (declared != null) {
            requireHeader(headers, HEADER, declared);
        }
        if (!LATEST.equals(header)) {
            throw new RpcError(
                    UNSUPPORTED_VERSION,
                    "This revision of MCP is not spoken here.",
                    new Versions(List.of(LATEST), header));
        }
        if (declared == null || !capabilities.isObject()) {
            throw new RpcError(
                    RpcError.INVALID_PARAMS, "_meta needs the protocol's version and the client's capabilities.");
        }
        requireHeader(headers, "Mcp-Method", call.method());
        if (call.method().equals("tools/call")) {
            requireHeader(headers, "Mcp-Name", call.params().path("name").asText());
        }
        JsonNode elicitation = capabilities.path("elicitation");
        return new Revision(true, elicitation.has("form") || (elicitation.isObject() && elicitation.isEmpty()));
    }

    /** Earlier clients take any status but 200 for a fault of the transport. */
    static int statusOf(MultiMap headers, RpcError error) {
        return switch (error.code()) {
            case RpcError.METHOD_NOT_FOUND -> isEarlier(headers) ? 200 : 404;
            case RpcError.INVALID_PARAMS -> isEarlier(headers) ? 200 : 400;
            default -> 400;
        };
    }

    Object complete(Object result) {
        return latest ? Json.MAPPER.<ObjectNode>valueToTree(result).put("resultType", "complete") : result;
    }

    private static boolean isEarlier(MultiMap headers) {
        return !headers.contains(HEADER) || EARLIER.contains(headers.get(HEADER));
    }

    // A proxy may have decided by the headers, so the body must not say otherwise.
    private static void requireHeader(MultiMap headers, String name, String value) {
        if (!value.equals(decoded(headers.get(name)))) {
            throw new RpcError(HEADER_MISMATCH, "The header " + name + " is missing, or differs from the body.");
        }
    }

    /** What a header cannot hold travels in Base64. */
    private static @Nullable String decoded(@Nullable String header) {
        Matcher encoded = ENCODED.matcher(requireNonNullElse(header, ""));
        return encoded.matches() && encoded.group(1).length() % 4 == 0
                ? new String(Base64.getDecoder().decode(encoded.group(1)), UTF_8)
                : header;
    }
}
