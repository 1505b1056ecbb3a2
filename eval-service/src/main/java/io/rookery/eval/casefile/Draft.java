package io.rookery.eval.casefile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.eval.suite.Case;
import io.rookery.kit.http.StrictJson;
import java.util.Locale;
import java.util.Map;

/** A case as a file has it. {@code place} says where, such as {@code row 7} or {@code cases[3]}. */
record Draft(String place, JsonNode fields) {

    private static final Map<String, String> OTHER_NAMES = Map.of(
            "exactmatch",
            "exact",
            "semanticsimilarity",
            "semantic",
            "llmjudge",
            "judge",
            "jsonschema",
            "schema",
            "regexp",
            "regex");

    /** Without letter case, spaces and punctuation, as names are compared. */
    static String folded(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    static void spellMethod(ObjectNode object) {
        if (object.path("method").isTextual()) {
            String method = folded(object.path("method").asText());
            object.put("method", OTHER_NAMES.getOrDefault(method, method));
        }
    }

    String placeOf(String field) {
        return place + (place.endsWith("]") ? "." : ", ") + field;
    }

    /** Throws a problem that names the field at fault. */
    Case bind() {
        if (!(fields instanceof ObjectNode object)) {
            throw ProblemException.invalid("A case must be an object with input and expected.");
        }
        for (Column column : Column.values()) {
            column.tidy(object);
        }
        spellMethod(object);
        if (object.path("name").isNumber()) {
            object.put("name", object.path("name").asText());
        }
        if (object.get("turns") instanceof ArrayNode turns) {
            for (int i = 0; i < turns.size(); i++) {
                if (!turns.path(i).isObject()) {
                    turns.set(i, Json.object().<ObjectNode>set("input", turns.path(i)));
                }
            }
        }
        return StrictJson.bind(object, Case.class);
    }
}
