package io.rookery.runtime.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rewrites a tool's schema into the JSON Schema that every provider takes: one plain object at the top, no references,
 * and items for every array. It may allow more than the original, against which calls are checked.
 */
public final class PortableSchema {
    private static final int MAX_RECURSION = 2;
    private static final int MAX_DEPTH = 24;
    /** References can multiply: past this many schemas, no more are inlined. */
    private static final int MAX_INLINED_SCHEMAS = 2_000;

    private static final Set<String> DROPPED =
            Set.of("$schema", "$id", "$anchor", "$comment", "$defs", "definitions", "$ref", "discriminator");
    private static final Set<String> HOLD_ONE = Set.of(
            "items",
            "additionalProperties",
            "additionalItems",
            "unevaluatedProperties",
            "unevaluatedItems",
            "contains",
            "propertyNames",
            "not",
            "if",
            "then",
            "else");
    private static final Set<String> HOLD_LIST = Set.of("anyOf", "oneOf", "allOf", "prefixItems");
    private static final Set<String> HOLD_MAP = Set.of("properties", "patternProperties", "dependentSchemas");

    private final JsonNode root;
    private final Losses losses;
    private final Deque<String> inlining = new ArrayDeque<>();
    private int schemas;

    private PortableSchema(JsonNode root, Losses losses) {
        this.losses = losses;
        this.root = root;
    }

    public static ObjectNode of(JsonNode original) {
        return of(original, new Losses());
    }

    public static ObjectNode of(JsonNode original, Losses losses) {
        ObjectNode schema = new PortableSchema(original, losses).copy(original, 0);
        for (String keyword : List.of("anyOf", "oneOf")) {
            schema.path(keyword).forEach(alternative -> addProperties(schema, alternative));
        }
        schema.remove(List.of("anyOf", "oneOf", "enum", "not"));
        schema.put("type", "object");
        if (!schema.path("properties").isObject()) {
            schema.putObject("properties");
        }
        return schema;
    }

    /** The same for a schema whose top need not be an object, and keeps its alternatives. */
    public static ObjectNode ofAnyValue(JsonNode original) {
        return new PortableSchema(original, new Losses()).copy(original, 0);
    }

    /** Whether the schema has this type, alone or in a list. */
    static boolean allows(JsonNode schema, String type) {
        JsonNode types = schema.path("type");
        return type.equals(types.asText()) || types.valueStream().anyMatch(one -> type.equals(one.asText()));
    }

    /** Adds the properties of one alternative. One that both have, such as a tag, may take either form. */
    static void addProperties(ObjectNode schema, JsonNode alternative) {
        for (Map.Entry<String, JsonNode> property :
                alternative.path("properties").properties()) {
            ObjectNode properties = schema.withObjectProperty("properties");
            JsonNode known = properties.get(property.getKey());
            if (known == null) {
                properties.set(property.getKey(), property.getValue());
            } else if (!known.equals(property.getValue())) {
                properties
                        .putObject(property.getKey())
                        .putArray("anyOf")
                        .add(known)
                        .add(property.getValue());
            }
        }
    }

    private ObjectNode copy(JsonNode original, int depth) {
        ObjectNode schema = Json.object();
        schemas++;
        if (depth > MAX_DEPTH) {
            losses.add("What lies deeper than " + MAX_DEPTH + " levels is told only by its type.");
            return outline(original);
        }
        original.properties().stream()
                .filter(keyword -> !DROPPED.contains(keyword.getKey()))
                .forEach(keyword -> copyKeyword(schema, keyword.getKey(), keyword.getValue(), depth + 1));
        if (original.path("$ref").isTextual()) {
            merge(schema, inline(original.path("$ref").textValue(), depth + 1));
        }
        JsonNode parts = schema.remove("allOf");
        if (parts != null) {
            parts.forEach(part -> merge(schema, part));
        }
        if (allows(schema, "array") && !schema.path("items").isObject()) {
            schema.putObject("items");
        }
        return schema;
    }

    private void copyKeyword(ObjectNode schema, String keyword, JsonNode value, int depth) {
        if (keyword.equals("items") && value.isArray()) {
            copyKeyword(schema.putObject("items"), "anyOf", value, depth);
        } else if (HOLD_ONE.contains(keyword) && value.isObject()) {
            schema.set(keyword, copy(value, depth));
        } else if (HOLD_LIST.contains(keyword)) {
            value.forEach(member -> schema.withArrayProperty(keyword).add(copy(member, depth)));
        } else if (HOLD_MAP.contains(keyword)) {
            ObjectNode members = schema.putObject(keyword);
            value.properties().forEach(member -> members.set(member.getKey(), copy(member.getValue(), depth)));
        } else if (!keyword.equals("required") || value.isArray()) {
            schema.set(keyword, value.deepCopy());
        }
    }

    private ObjectNode inline(String reference, int depth) {
        // Nothing is fetched: a reference to another document stands for any value.
        JsonNode target = reference.equals("#") || reference.startsWith("#/")
                ? root.at(reference.substring(1))
                : MissingNode.getInstance();
        if (target.isMissingNode()) {
            losses.add(reference, "refers to nothing within the schema, and is told as any value.");
            return Json.object();
        }
        if (schemas > MAX_INLINED_SCHEMAS || Collections.frequency(inlining, reference) >= MAX_RECURSION) {
            losses.add(reference, "is used within itself or too often, and from there on is told only by its type.");
            return outline(target);
        }
        inlining.push(reference);
        ObjectNode inlined = copy(target, depth);
        inlining.pop();
        return inlined;
    }

    private static ObjectNode outline(JsonNode original) {
        ObjectNode schema = Json.object();
        if (original.has("type")) {
            schema.set("type", original.get("type"));
        } else if (original.has("properties")) {
            schema.put("type", "object");
        }
        if (allows(schema, "array")) {
            schema.putObject("items");
        }
        return schema;
    }

    private static void merge(ObjectNode schema, JsonNode part) {
        part.path("properties")
                .properties()
                .forEach(property ->
                        schema.withObjectProperty("properties").putIfAbsent(property.getKey(), property.getValue()));
        for (JsonNode name : part.path("required")) {
            if (schema.path("required").valueStream().noneMatch(name::equals)) {
                schema.withArrayProperty("required").add(name);
            }
        }
        part.properties().forEach(keyword -> schema.putIfAbsent(keyword.getKey(), keyword.getValue()));
    }
}
