package io.rookery.bridge.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.ToolParamHeaderAnnotations;
import io.rookery.bridge.remote.Invocation;
import io.rookery.contracts.json.Json;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The headers in which 2026-07-28 repeats a call's tool, and the arguments that its schema marks, for proxies to route by. */
final class MirroredHeaders {
    private static final Pattern PLAIN = Pattern.compile("(?!=\\?base64\\?)[!-~]([ -~]*[!-~])?");

    private MirroredHeaders() {}

    /** Empty if a mark breaks the rules, for which the specification has the tool left out. */
    static Optional<Map<String, List<String>>> declaredIn(String tool, ObjectNode schema) {
        if (schema.findValue(ToolParamHeaderAnnotations.KEYWORD) == null) {
            return Optional.of(Map.of());
        }
        Map<String, Object> fields = Json.MAPPER.convertValue(schema, new TypeReference<>() {});
        return Optional.of(ToolParamHeaderAnnotations.parse(
                        McpSchema.Tool.builder(tool, fields).build()))
                .filter(ToolParamHeaderAnnotations::isValid)
                .map(marks -> marks.valid().stream()
                        .collect(Collectors.toMap(
                                ToolParamHeaderAnnotations.Annotation::name,
                                ToolParamHeaderAnnotations.Annotation::path)));
    }

    static Map<String, String> of(Invocation invocation) {
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("Mcp-Name", encoded(invocation.listed().tool().name()));
        invocation.listed().mirrored().forEach((name, path) -> {
            JsonNode value = invocation.arguments();
            for (String step : path) {
                value = value.path(step);
            }
            if (value.isValueNode() && !value.isNull()) {
                headers.put("Mcp-Param-" + name, encoded(value.asText()));
            }
        });
        return headers;
    }

    private static String encoded(String value) {
        return PLAIN.matcher(value).matches()
                ? value
                : "=?base64?" + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + "?=";
    }
}
