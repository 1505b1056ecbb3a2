package io.rookery.runtime.core.plan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Fences;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.core.frame.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What {@code {step}} and {@code {step.field}} stand for in a plan. Other braces are text. A method throws a problem if
 * a field is missing, or if steps that repeat each other's results have made a text too long.
 */
public record Results(Map<String, Outcome> outcomes) {
    private static final Pattern REFERENCE = Pattern.compile("\\{([\\w-]++)((?:\\.[\\w-]++)*+)}");
    private static final int MAX_LENGTH = 1_000_000;

    /** The steps among {@code ids} that the text refers to. */
    public static Stream<String> referredToIn(String text, Set<String> ids) {
        return REFERENCE.matcher(text).results().map(match -> match.group(1)).filter(ids::contains);
    }

    public static boolean isOneReference(String text, Set<String> ids) {
        Matcher match = REFERENCE.matcher(text);
        return match.matches() && ids.contains(match.group(1));
    }

    String fill(String text) {
        StringBuilder filled = new StringBuilder();
        Matcher match = REFERENCE.matcher(text);
        while (match.find()) {
            if (outcomes.containsKey(match.group(1))) {
                match.appendReplacement(filled, "");
                requireShort(filled.append(Json.text(referent(match))).length());
            }
        }
        return match.appendTail(filled).toString();
    }

    /** A text that is one reference gives the value with its JSON type. */
    JsonNode valueOf(String text) {
        Matcher match = REFERENCE.matcher(text);
        return match.matches() && outcomes.containsKey(match.group(1))
                ? Fences.parsed(referent(match))
                : TextNode.valueOf(fill(text));
    }

    ObjectNode fill(ObjectNode arguments, List<String> typed) {
        return (ObjectNode) fill(arguments, JsonPointer.empty(), typed, new int[1]);
    }

    ObjectNode all() {
        ObjectNode all = Json.object();
        outcomes.forEach((step, outcome) -> {
            if (!outcome.isError()) {
                all.set(step, outcome.value());
            }
        });
        requireShort(all.toString().length());
        return all;
    }

    private JsonNode fill(JsonNode value, JsonPointer place, List<String> typed, int[] length) {
        if (value.isTextual()) {
            JsonNode filled =
                    typed.contains(place.toString()) ? valueOf(value.asText()) : TextNode.valueOf(fill(value.asText()));
            length[0] += Json.text(filled).length();
            requireShort(length[0]);
            return filled;
        }
        if (value.isArray()) {
            ArrayNode filled = Json.MAPPER.createArrayNode();
            value.forEach(item -> filled.add(fill(item, place.appendIndex(filled.size()), typed, length)));
            return filled;
        }
        if (value.isObject()) {
            ObjectNode filled = Json.object();
            value.forEachEntry((name, item) -> filled.set(name, fill(item, place.appendProperty(name), typed, length)));
            return filled;
        }
        return value;
    }

    private JsonNode referent(MatchResult reference) {
        JsonNode value = requireNonNull(outcomes.get(reference.group(1))).value();
        for (String field : reference.group(2).split("\\.", -1)) {
            value = field.isEmpty() ? value : Fences.parsed(value).at("/" + field);
        }
        if (value.isMissingNode()) {
            throw new ProblemException(422, "missing_value", reference.group() + " has no value.");
        }
        return value;
    }

    private static void requireShort(int length) {
        if (length > MAX_LENGTH) {
            throw ProblemException.tooLarge(
                    "With the results that it refers to, the step is longer than " + MAX_LENGTH + " characters.");
        }
    }
}
