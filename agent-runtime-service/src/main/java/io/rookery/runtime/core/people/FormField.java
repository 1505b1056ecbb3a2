package io.rookery.runtime.core.people;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.core.state.Lists;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One field of the flat form that MCP lets a server ask for: text, a number, yes or no, or one or more of some choices. */
record FormField(String name, JsonNode schema, boolean required) {
    private static final String SKIP = "Skip";
    private static final Pattern YES = Pattern.compile("(?i)(yes|y|true|ok|okay)\\W*");
    private static final Pattern NO = Pattern.compile("(?i)(no|n|false)\\W*");
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,30}(\\.\\d{1,30})?");

    private record Choice(String value, String title) {}

    static List<FormField> allIn(JsonNode form) {
        List<String> required =
                form.path("required").valueStream().map(JsonNode::asText).toList();
        return form.path("properties")
                .propertyStream()
                .map(field -> new FormField(field.getKey(), field.getValue(), required.contains(field.getKey())))
                .toList();
    }

    Optional<JsonNode> fallback() {
        return Optional.ofNullable(schema.get("default"));
    }

    /** The only field of a form needs no name: the form's message says what is wanted. */
    String label(boolean amongOthers) {
        return Stream.of(
                        schema.path("title").asText(amongOthers ? name : ""),
                        schema.path("description").asText(""),
                        schema.path("format").asText(""))
                .filter(part -> !part.isBlank())
                .collect(Collectors.joining(": "));
    }

    List<String> options() {
        List<String> offered = is("boolean")
                ? List.of("Yes", "No")
                : choices().stream().map(Choice::title).toList();
        return required ? offered : Lists.plus(offered, SKIP);
    }

    boolean isSkippedBy(String words) {
        return !required && words.equalsIgnoreCase(SKIP) && chosen(words).isEmpty();
    }

    /** For a user whose answer did not fit. */
    String expectation() {
        if (is("boolean") || !choices().isEmpty()) {
            return is("array")
                    ? "Answer with some of the options, with commas between them" + range("minItems", "maxItems") + "."
                    : "Answer with one of the options.";
        }
        if (is("integer") || is("number")) {
            return "Answer with a " + (is("integer") ? "whole number" : "number such as 12.5")
                    + range("minimum", "maximum") + ".";
        }
        return "Answer with another number of characters" + range("minLength", "maxLength") + ".";
    }

    /** Empty unless the words fit. */
    Optional<JsonNode> read(String words) {
        if (is("boolean")) {
            return YES.matcher(words).matches() || NO.matcher(words).matches()
                    ? Optional.of(BooleanNode.valueOf(YES.matcher(words).matches()))
                    : Optional.empty();
        }
        if (is("integer") || is("number")) {
            return Optional.of(words)
                    .filter(NUMBER.asMatchPredicate())
                    .map(BigDecimal::new)
                    .filter(number -> (is("number") || number.scale() == 0) && isWithin(number, "minimum", "maximum"))
                    .map(DecimalNode::valueOf);
        }
        if (is("array")) {
            List<Optional<JsonNode>> picks = chosen(words).isPresent()
                    ? List.of(chosen(words))
                    : Arrays.stream(words.split(","))
                            .map(String::strip)
                            .map(this::chosen)
                            .distinct()
                            .toList();
            return picks.stream().allMatch(Optional::isPresent)
                            && isWithin(BigDecimal.valueOf(picks.size()), "minItems", "maxItems")
                    ? Optional.of(Json.MAPPER
                            .createArrayNode()
                            .addAll(picks.stream().flatMap(Optional::stream).toList()))
                    : Optional.empty();
        }
        if (!choices().isEmpty()) {
            return chosen(words);
        }
        return isWithin(BigDecimal.valueOf(words.codePointCount(0, words.length())), "minLength", "maxLength")
                ? Optional.of(TextNode.valueOf(words))
                : Optional.empty();
    }

    private Optional<JsonNode> chosen(String words) {
        return Stream.concat(
                        choices().stream().filter(choice -> choice.title().equals(words)),
                        choices().stream()
                                .filter(choice -> choice.title().equalsIgnoreCase(words)
                                        || choice.value().equalsIgnoreCase(words)))
                .findFirst()
                .map(choice -> TextNode.valueOf(choice.value()));
    }

    private List<Choice> choices() {
        JsonNode item = is("array") ? schema.path("items") : schema;
        JsonNode values = item.path("enum");
        return Stream.concat(
                        IntStream.range(0, values.size())
                                .mapToObj(index -> new Choice(
                                        values.path(index).asText(),
                                        item.path("enumNames")
                                                .path(index)
                                                .asText(values.path(index).asText()))),
                        Stream.concat(
                                        item.path("oneOf").valueStream(),
                                        item.path("anyOf").valueStream())
                                .map(option -> new Choice(
                                        option.path("const").asText(),
                                        option.path("title")
                                                .asText(option.path("const").asText()))))
                .toList();
    }

    private boolean isWithin(BigDecimal value, String least, String most) {
        return (!schema.path(least).isNumber()
                        || value.compareTo(schema.path(least).decimalValue()) >= 0)
                && (!schema.path(most).isNumber()
                        || value.compareTo(schema.path(most).decimalValue()) <= 0);
    }

    private String range(String least, String most) {
        return (schema.path(least).isNumber() ? ", at least " + schema.path(least) : "")
                + (schema.path(most).isNumber() ? ", at most " + schema.path(most) : "");
    }

    private boolean is(String type) {
        return schema.path("type").asText().equals(type);
    }
}
