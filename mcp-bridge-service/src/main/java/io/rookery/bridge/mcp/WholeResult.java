package io.rookery.bridge.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a program can use of a result beyond its text. */
final class WholeResult {

    private static final Set<String> TYPES = Set.of("text", "image", "audio", "resource", "resource_link");

    private WholeResult() {}

    /** Null if the text tells it all, or if a part is of a type for which a client would refuse the result. */
    static @Nullable ObjectNode of(JsonNode result) {
        List<JsonNode> parts = result.path("content").valueStream().toList();
        List<String> types =
                parts.stream().map(part -> part.path("type").asText()).toList();
        JsonNode structure = result.path("structuredContent");
        boolean onlyText = !structure.isObject() && types.stream().allMatch("text"::equals);
        if (onlyText || result.path("isError").booleanValue() || !TYPES.containsAll(types)) {
            return null;
        }
        ObjectNode whole = Json.object();
        whole.putArray("content").addAll(parts);
        return structure.isObject() ? whole.set("structuredContent", structure) : whole;
    }
}
