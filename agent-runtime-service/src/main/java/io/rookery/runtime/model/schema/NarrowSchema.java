package io.rookery.runtime.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rewrites a tool's schema into the subset that Gemini and Ollama take, where every value has exactly one type. Of
 * alternatives of several types, the model is told the first.
 */
final class NarrowSchema {
    private static final String ANY = "any";
    private static final Set<String> TYPES = Set.of("string", "number", "integer", "boolean", "array", "object");
    private static final List<String> KEPT =
            List.of("description", "minimum", "maximum", "minLength", "maxLength", "pattern", "minItems", "maxItems");

    private final Losses losses;

    private NarrowSchema(Losses losses) {
        this.losses = losses;
    }

    static ObjectNode of(ObjectNode portable, Losses losses) {
        JsonNode others = portable.path("additionalProperties");
        if (portable.path("properties").isEmpty() && (others.isObject() || others.asBoolean())) {
            losses.add("The tool takes arguments of any name, and is told to take none.");
        }
        return new NarrowSchema(losses).narrow(portable, "");
    }

    private ObjectNode narrow(JsonNode portable, String path) {
        ObjectNode source = withoutAlternatives(portable);
        List<JsonNode> values = values(source);
        String type = typeOf(source, values);
        noteLosses(portable, type, path);
        ObjectNode schema = Json.object().put("type", type);
        KEPT.stream().filter(source::has).forEach(keyword -> schema.set(keyword, source.get(keyword)));
        if (source.path("nullable").asBoolean() || PortableSchema.allows(source, "null")) {
            schema.put("nullable", true);
        }
        if (source.path("format").asText().equals("date-time")) {
            schema.put("format", "date-time");
        }
        addValues(schema, type, values);
        if (type.equals("array")) {
            schema.set("items", narrow(source.path("items"), path + "[]"));
        } else if (type.equals("object")) {
            addProperties(schema, source, path);
        }
        return schema;
    }

    private void noteLosses(JsonNode portable, String told, String path) {
        Set<String> types = typesOf(portable).collect(Collectors.toCollection(LinkedHashSet::new));

        if (types.contains(ANY)) {
            losses.add(path, "may be any value, and is told as " + told + ".");
        } else if (types.size() > 1) {
            losses.add(path, "may be " + String.join(" or ", types) + ", and is told as " + told + ".");
        } else if (!path.isEmpty()
                && !(portable.path("additionalProperties").isEmpty()
                        && portable.path("patternProperties").isEmpty())) {
            losses.add(path, "is a map, and the form of its values is not told.");
        }
    }

    private static Stream<String> typesOf(JsonNode portable) {
        JsonNode declared = portable.path("type");
        if (!declared.isMissingNode()) {
            return (declared.isArray() ? declared.valueStream() : Stream.of(declared))
                    .map(JsonNode::asText)
                    .filter(TYPES::contains);
        }
        if (portable.has("anyOf") || portable.has("oneOf")) {
            return Stream.of("anyOf", "oneOf")
                    .flatMap(keyword -> portable.path(keyword).valueStream())
                    .flatMap(NarrowSchema::typesOf);
        }
        return Stream.of(
                Stream.of("properties", "items", "enum", "const").anyMatch(portable::has)
                        ? impliedType(portable, values(portable))
                        : ANY);
    }

    private static ObjectNode withoutAlternatives(JsonNode portable) {
        ObjectNode source = Json.object();
        portable.properties().forEach(keyword -> source.set(keyword.getKey(), keyword.getValue()));
        List<ObjectNode> alternatives = Stream.of("anyOf", "oneOf")
                .flatMap(keyword -> portable.path(keyword).valueStream())
                .map(NarrowSchema::withoutAlternatives)
                .collect(Collectors.toCollection(ArrayList::new));
        if (alternatives.removeIf(
                alternative -> alternative.path("type").asText().equals("null"))) {
            source.put("nullable", true);
        }
        if (alternatives.isEmpty()) {
            return source;
        }
        ObjectNode first = alternatives.get(0);
        if (alternatives.stream().noneMatch(alternative -> values(alternative).isEmpty())) {
            ArrayNode values = source.putArray("enum");
            alternatives.forEach(alternative -> values.addAll(values(alternative)));
        } else {
            first.remove(List.of("enum", "const"));
        }
        if (alternatives.size() > 1) {
            first.remove("required");
        }
        alternatives.forEach(alternative -> PortableSchema.addProperties(source, alternative));
        first.properties().forEach(keyword -> source.putIfAbsent(keyword.getKey(), keyword.getValue()));
        return source;
    }

    private static List<JsonNode> values(JsonNode source) {
        Stream<JsonNode> values = source.has("const") && !source.has("enum")
                ? Stream.of(source.path("const"))
                : source.path("enum").valueStream();
        return values.filter(value -> !value.isNull()).distinct().toList();
    }

    private static String typeOf(JsonNode source, List<JsonNode> values) {
        JsonNode declared = source.path("type");
        return (declared.isArray() ? declared.valueStream() : Stream.of(declared))
                .map(JsonNode::asText)
                .filter(type -> !type.isEmpty() && !type.equals("null"))
                .findFirst()
                .orElseGet(() -> impliedType(source, values));
    }

    private static String impliedType(JsonNode source, List<JsonNode> values) {
        if (source.has("properties")) {
            return "object";
        }
        if (source.has("items")) {
            return "array";
        }
        if (!values.isEmpty() && values.get(0).isNumber()) {
            return "number";
        }
        return !values.isEmpty() && values.get(0).isBoolean() ? "boolean" : "string";
    }

    /** Only strings that are not empty can be listed. Other values are named in the description. */
    private static void addValues(ObjectNode schema, String type, List<JsonNode> values) {
        if (values.isEmpty()) {
            return;
        }
        if (type.equals("string")
                && values.stream()
                        .allMatch(
                                value -> value.isTextual() && !value.textValue().isEmpty())) {
            schema.putArray("enum").addAll(values);
        } else {
            schema.put("description", (schema.path("description").asText() + " One of " + values + ".").strip());
        }
    }

    private void addProperties(ObjectNode schema, JsonNode source, String path) {
        String prefix = path.isEmpty() ? "" : Losses.shortened(path) + ".";
        source.path("properties")
                .properties()
                .forEach(property -> schema.withObjectProperty("properties")
                        .set(property.getKey(), narrow(property.getValue(), prefix + property.getKey())));
        source.path("required")
                .valueStream()
                .filter(name -> schema.path("properties").has(name.asText()))
                .forEach(name -> schema.withArrayProperty("required").add(name));
    }
}
