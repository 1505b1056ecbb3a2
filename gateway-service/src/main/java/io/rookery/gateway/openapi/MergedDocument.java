package io.rookery.gateway.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes one OpenAPI document of the public routes of several services. */
final class MergedDocument {
    private static final String SCHEMAS = "#/components/schemas/";
    private static final String REFERENCE = "$ref";
    private static final Pattern PUBLIC = Pattern.compile("/(api|v1|mcp|agents|a2a|agui|\\.well-known)/");

    private final ObjectNode document = Json.object();
    private final ObjectNode paths;
    private final ObjectNode schemas;

    MergedDocument() {
        document.put("openapi", "3.1.0");
        document.putObject("info").put("title", "Rookery").put("version", "1");
        document.putArray("security").addObject().putArray("bearer");
        paths = document.putObject("paths");
        ObjectNode components = document.putObject("components");
        components
                .putObject("securitySchemes")
                .putObject("bearer")
                .put("type", "http")
                .put("scheme", "bearer");
        schemas = components.putObject("schemas");
    }

    /** Takes the routes that the gateway lets through, with the schemas that they use. {@code service} tells clashing names apart. */
    MergedDocument add(String service, JsonNode source) {
        JsonNode available = source.at("/components/schemas");
        ObjectNode routes = Json.object();
        source.path("paths").properties().stream()
                .filter(route -> PUBLIC.matcher(route.getKey()).lookingAt())
                .forEach(route -> routes.set(route.getKey(), route.getValue().deepCopy()));

        Map<String, String> names = new LinkedHashMap<>();
        for (String name : used(routes, available, new LinkedHashSet<>())) {
            boolean clashes = schemas.has(name) && !schemas.get(name).equals(available.path(name));
            names.put(name, clashes ? service + name : name);
        }
        names.forEach((name, merged) -> {
            if (!schemas.has(merged)) {
                schemas.set(merged, renamed(available.path(name).deepCopy(), names));
            }
        });
        renamed(routes, names)
                .properties()
                .forEach(route -> paths.withObjectProperty(route.getKey()).setAll((ObjectNode) route.getValue()));
        return this;
    }

    ObjectNode json() {
        return document;
    }

    private static Set<String> used(JsonNode node, JsonNode available, Set<String> found) {
        for (JsonNode holder : references(node)) {
            if (found.add(target(holder))) {
                used(available.path(target(holder)), available, found);
            }
        }
        return found;
    }

    private static JsonNode renamed(JsonNode node, Map<String, String> names) {
        references(node).forEach(holder -> ((ObjectNode) holder).put(REFERENCE, SCHEMAS + names.get(target(holder))));
        return node;
    }

    private static List<JsonNode> references(JsonNode node) {
        return node.findParents(REFERENCE).stream()
                .filter(holder -> holder.get(REFERENCE).asText().startsWith(SCHEMAS))
                .toList();
    }

    private static String target(JsonNode holder) {
        return holder.get(REFERENCE).asText().substring(SCHEMAS.length());
    }
}
