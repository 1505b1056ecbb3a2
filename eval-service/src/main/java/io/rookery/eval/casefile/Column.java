package io.rookery.eval.casefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.kit.http.StrictJson;
import io.rookery.projectfile.document.Faults;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A column of a sheet of cases, with the headings that people give it. */
enum Column {
    NAME("name", Cell.TEXT, "id", "case", "title"),
    AGENT("agent", Cell.TEXT, "agentname"),
    INPUT("input", Cell.TEXT, "question", "prompt", "message", "query"),
    TURNS("turns", Cell.JSON),
    CONTEXT("context", Cell.JSON),
    USER("user", Cell.JSON),
    EXPECTED("expected", Cell.TEXT, "expectedoutput", "expectedanswer", "answer", "reference"),
    METHOD("method", Cell.TEXT, "evalmethod"),
    RUBRIC("rubric", Cell.TEXT),
    THRESHOLD("threshold", Cell.NUMBER),
    MAX_COST("maxCost", Cell.NUMBER),
    MAX_SECONDS("maxSeconds", Cell.NUMBER),
    REPEATS("repeats", Cell.NUMBER),
    RECORDINGS("recordings", Cell.JSON);

    private enum Cell {
        TEXT,
        NUMBER,
        JSON
    }

    private static final Pattern NUMBER =
            Pattern.compile("\\p{Sc}?\\h?(\\d{0,15}[.,]?\\d{1,15}(?:[eE][-+]?\\d{1,2})?)\\h?(%|\\p{Sc})?");
    private static final Pattern THOUSANDS_OR_DECIMALS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");

    private final String field;
    private final Cell cell;
    private final String otherHeadings;

    Column(String field, Cell cell, String... otherHeadings) {
        this.field = field;
        this.cell = cell;
        this.otherHeadings = String.join("|", otherHeadings);
    }

    static Optional<Column> headed(String heading) {
        String folded = Draft.folded(heading);
        return Stream.of(values())
                .filter(column ->
                        !folded.isEmpty() && (column.isItsOwn(heading) || folded.matches(column.otherHeadings)))
                .findFirst();
    }

    boolean isItsOwn(String heading) {
        return Draft.folded(heading).equals(Draft.folded(field));
    }

    String field() {
        return field;
    }

    /** Throws a problem that says what to write instead. */
    JsonNode read(String text) {
        return switch (cell) {
            case TEXT -> TextNode.valueOf(text.replace("\r\n", "\n"));
            case JSON -> StrictJson.parseValue(text.getBytes(UTF_8));
            case NUMBER ->
                StrictJson.parseValue(
                        numberIn(text).stripTrailingZeros().toPlainString().getBytes(UTF_8));
        };
    }

    /** A table that was exported as JSON has "" for an empty cell, and may have "0.8" for 0.8 or 2.0 for 2. */
    void tidy(ObjectNode fields) {
        JsonNode value = fields.path(field);
        // An empty input is an error with a message of its own, and an empty answer can be expected.
        if (value.isTextual() && value.asText().isBlank() && this != INPUT && this != EXPECTED) {
            fields.remove(field);
        } else if (value.isTextual() && cell == Cell.NUMBER) {
            fields.set(field, read(value.asText().strip()));
        } else if (this == REPEATS && value.canConvertToExactIntegral() && value.canConvertToInt()) {
            fields.put(field, value.intValue());
        }
    }

    private BigDecimal numberIn(String text) {
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            throw ProblemException.invalid(Faults.quote(text) + " is not a number such as 0.8.");
        }
        // No threshold or count of repeats is in the thousands.
        if ((this == MAX_COST || this == MAX_SECONDS)
                && THOUSANDS_OR_DECIMALS.matcher(number.group(1)).matches()) {
            throw ProblemException.invalid(Faults.quote(text)
                    + " can be read in two ways. Write it with a decimal point, or without the comma.");
        }
        return new BigDecimal(number.group(1).replace(',', '.')).movePointLeft("%".equals(number.group(2)) ? 2 : 0);
    }
}
