package io.rookery.system.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A small MCP server over Streamable HTTP, revision 2025-11-25. A tool runs on a thread of its own, so it holds its call
 * open with {@link Gate#pass()}. What it returns is the result's text, unless it is a {@code JsonNode}: that is the whole
 * result. What it throws is a result marked as an error.
 */
public final class ToolServer implements AutoCloseable {
    public static final String ANY_ARGUMENTS = "{\"type\": \"object\"}";

    private static final String SESSION_HEADER = "Mcp-Session-Id";
    private static final int METHOD_NOT_FOUND = -32601;
    private static final int INVALID_PARAMS = -32602;

    private final Map<String, Tool> tools = Collections.synchronizedMap(new LinkedHashMap<>());
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final Set<String> sessions = ConcurrentHashMap.newKeySet();
    private volatile Predicate<HttpServerRequest> guard = request -> false;
    private final LoopbackServer server = new LoopbackServer(this::serve);

    /** A call as it arrived; {@code meta} is the request's {@code _meta}. */
    public record Call(String tool, JsonNode arguments, JsonNode meta, Map<String, String> headers) {
        public String argument(String name) {
            return Json.text(arguments.required(name));
        }
    }

    private record Tool(Map<String, Object> listing, Function<Call, Object> body) {}

    /** A tool that takes any arguments and has no annotations, so it counts as unsafe to repeat. */
    public ToolServer tool(String name, Function<Call, Object> body) {
        return tool(name, ANY_ARGUMENTS, Map.of(), body);
    }

    /** Annotations are MCP's, such as {@code Map.of("readOnlyHint", true)}. */
    public ToolServer tool(String name, String inputSchema, Map<String, ?> annotations, Function<Call, Object> body) {
        JsonNode schema = Json.read(inputSchema, JsonNode.class);
        tools.put(
                name,
                new Tool(
                        Map.of(
                                "name",
                                name,
                                "description",
                                "The tool " + name,
                                "inputSchema",
                                schema,
                                "annotations",
                                annotations),
                        body));
        return this;
    }

    /** The guard sees each request first, and says whether it has answered it. */
    public ToolServer behind(Predicate<HttpServerRequest> answers) {
        guard = answers;
        return this;
    }

    public String url() {
        return server.url() + "/mcp";
    }

    /** Every call so far, oldest first, those still open included. */
    public List<Call> calls() {
        return List.copyOf(calls);
    }

    public List<Call> awaitCalls(int count) {
        return Await.value(count + " tool calls", this::calls, seen -> seen.size() >= count);
    }

    /** As after a restart: clients get 404 until they initialize again. */
    public void forgetSessions() {
        sessions.clear();
    }

    @Override
    public void close() {
        server.close();
    }

    private void serve(HttpServerRequest request, String body) {
        if (guard.test(request)) {
            return;
        }
        if (!request.method().equals(HttpMethod.POST)) {
            request.response().setStatusCode(405).end();
            return;
        }
        JsonNode message = Json.read(body, JsonNode.class);
        String session = request.getHeader(SESSION_HEADER);
        if (message.path("method").asText().equals("initialize")) {
            session = UUID.randomUUID().toString();
            sessions.add(session);
            request.response().putHeader(SESSION_HEADER, session);
        }
        if (session == null || !sessions.contains(session)) {
            request.response().setStatusCode(session == null ? 400 : 404).end();
        } else if (!message.has("id")) {
            request.response().setStatusCode(202).end();
        } else {
            ObjectNode answer = answer(message, request).put("jsonrpc", "2.0").set("id", message.get("id"));
            request.response().putHeader("Content-Type", "application/json").end(Json.write(answer));
        }
    }

    private ObjectNode answer(JsonNode message, HttpServerRequest request) {
        JsonNode parameters = message.path("params");
        return switch (message.path("method").asText()) {
            case "initialize" ->
                result(Map.of(
                        "protocolVersion", "2025-11-25",
                        "capabilities", Map.of("tools", Map.of()),
                        "serverInfo", Map.of("name", "scripted", "version", "1")));
            case "ping" -> result(Map.of());
            case "tools/list" ->
                result(Map.of(
                        "tools",
                        List.copyOf(tools.values()).stream().map(Tool::listing).toList()));
            case "tools/call" ->
                call(new Call(
                        parameters.path("name").asText(),
                        parameters.path("arguments"),
                        parameters.path("_meta"),
                        LoopbackServer.headersOf(request)));
            default -> error(METHOD_NOT_FOUND, "Method not found");
        };
    }

    private ObjectNode call(Call call) {
        calls.add(call);
        Tool tool = tools.get(call.tool());
        if (tool == null) {
            return error(INVALID_PARAMS, "Unknown tool: " + call.tool());
        }
        try {
            Object value = tool.body().apply(call);
            return value instanceof JsonNode ? result(value) : text(String.valueOf(value), false);
        } catch (RuntimeException e) {
            return text(String.valueOf(e.getMessage()), true);
        }
    }

    private static ObjectNode text(String text, boolean isError) {
        return result(Map.of("content", List.of(Map.of("type", "text", "text", text)), "isError", isError));
    }

    private static ObjectNode result(Object result) {
        return Json.object().putPOJO("result", result);
    }

    private static ObjectNode error(int code, String message) {
        return Json.object().putPOJO("error", Map.of("code", code, "message", message));
    }
}
