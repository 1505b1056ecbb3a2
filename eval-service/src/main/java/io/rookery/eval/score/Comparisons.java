package io.rookery.eval.score;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.re2j.PatternSyntaxException;
import io.rookery.contracts.embedding.Embeddings;
import io.rookery.contracts.json.Fences;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.RunError;
import io.rookery.eval.suite.Case;
import io.rookery.eval.suite.Method;
import io.rookery.projectfile.document.Faults;
import io.rookery.projectfile.schema.LinearPattern;
import io.rookery.projectfile.schema.SchemaCheck;
import io.rookery.projectfile.schema.SchemaReview;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods that need no model. */
public final class Comparisons {

    /** A 0 for one of these would also lower the score that later revisions are held to. */
    private static final Pattern NOT_THE_TEAMS = Pattern.compile(
            "model_.*|budget_exceeded|missing_secret|hook_unavailable|unavailable|internal_error|crash_loop");

    private Comparisons() {}

    /** Why the method cannot work with this expectation, if so. */
    public static Optional<String> flawOf(Method method, JsonNode expected) {
        if (Json.text(expected).isBlank()) {
            return Optional.of("It is empty.");
        }
        return switch (method) {
            case EXACT, JUDGE -> Optional.empty();
            case SEMANTIC ->
                Optional.of("It is longer than " + Embeddings.MAX_TEXT_LENGTH + " characters.")
                        .filter(flaw -> Json.text(expected).length() > Embeddings.MAX_TEXT_LENGTH);
            case CONTAINS ->
                Optional.of("Give a text, or a list of up to 100 texts that are not empty.")
                        .filter(flaw -> expected.isObject()
                                || expected.size() > 100
                                || partsOf(expected).isEmpty()
                                || partsOf(expected).stream().anyMatch(String::isBlank));
            case REGEX -> flawOfPattern(Json.text(expected));
            case SCHEMA ->
                Fences.parsed(expected) instanceof ObjectNode schema
                        ? SchemaReview.of(schema).stream()
                                .findFirst()
                                .map(flaw -> "It is no usable JSON Schema: " + flaw + ".")
                        : Optional.of("The method schema needs a JSON Schema, which is an object.");
            case TRAJECTORY -> Trajectory.flawOf(expected);
        };
    }

    /** Letter case and the space around the text do not count, nor the spelling of JSON. */
    public static Score exact(JsonNode expected, JsonNode output) {
        return Score.whether(
                folded(Json.text(expected)).equals(folded(Json.text(output)))
                        || Json.same(Fences.parsed(expected), Fences.parsed(output)),
                "The reply is not the expected one.");
    }

    /** The share of the parts that are found, whatever their letter case. */
    public static Score contains(JsonNode expected, JsonNode output) {
        String text = folded(Json.text(output));
        List<String> parts = partsOf(expected);
        List<String> missing = parts.stream()
                .filter(part -> !text.contains(folded(part)))
                .map(Faults::quote)
                .toList();
        return Score.of(
                1 - (double) missing.size() / parts.size(),
                missing.isEmpty() ? "" : "The reply lacks " + String.join(", ", missing) + ".");
    }

    public static Score regex(JsonNode expected, JsonNode output) {
        try {
            return Score.whether(
                    new LinearPattern(Json.text(expected))
                            .matches(Json.text(output).strip()),
                    "The pattern is not found in the reply.");
        } catch (IllegalArgumentException tooLong) {
            return Score.error("The reply is too long for the pattern.");
        }
    }

    public static Score schema(JsonNode expected, JsonNode output) {
        return SchemaCheck.faults((ObjectNode) Fences.parsed(expected), Fences.parsed(output))
                .map(faults ->
                        Score.whether(faults.isEmpty(), "The reply does not fit: " + String.join("; ", faults) + "."))
                .orElse(Score.error("Checking the reply against the schema takes too much work."));
    }

    static Score cosine(float[] one, float[] other) {
        double product = 0;
        double oneSquared = 0;
        double otherSquared = 0;
        for (int i = 0; i < one.length; i++) {
            product += (double) one[i] * other[i];
            oneSquared += (double) one[i] * one[i];
            otherSquared += (double) other[i] * other[i];
        }
        double cosine = product / Math.sqrt(oneSquared * otherSquared);
        return Double.isFinite(cosine)
                ? Score.of(cosine, "")
                : Score.error("The embedding model gave an empty vector.");
    }

    /** Of a run that has given no answer. Without an error, it was cancelled. */
    static Score ofFailure(@Nullable RunError error) {
        if (error == null) {
            return Score.error("Its run was cancelled.");
        }
        String reason = "The run failed (" + error.code() + "). " + error.message();
        return NOT_THE_TEAMS.matcher(error.code()).matches() ? Score.error(reason) : Score.of(0, reason);
    }

    /** What a case over one of its ceilings scores, whatever its reply. */
    static Optional<Score> overCeiling(Case asked, @Nullable BigDecimal cost, double seconds) {
        if (asked.maxCost() != null && cost == null) {
            return Optional.of(Score.error("The case has maxCost, and the project file gives a model no price."));
        }
        if (asked.maxCost() != null && cost != null && cost.compareTo(asked.maxCost()) > 0) {
            return Optional.of(Score.of(
                    0,
                    "It cost " + cost.stripTrailingZeros().toPlainString() + ", and maxCost is "
                            + asked.maxCost().toPlainString() + "."));
        }
        return Optional.ofNullable(asked.maxSeconds())
                .filter(most -> seconds > most)
                .map(most -> Score.of(0, "The reply took " + seconds + " s, and maxSeconds is " + most + "."));
    }

    private static Optional<String> flawOfPattern(String pattern) {
        try {
            new LinearPattern(pattern);
            return Optional.empty();
        } catch (PatternSyntaxException e) {
            return Optional.of(
                    "It is no RE2 pattern, which has no lookaround or backreference: " + e.getDescription() + ".");
        } catch (IllegalArgumentException | StackOverflowError tooLarge) {
            return Optional.of("The pattern is too large.");
        }
    }

    private static List<String> partsOf(JsonNode expected) {
        JsonNode parsed = Fences.parsed(expected);
        return parsed.isArray() ? parsed.valueStream().map(Json::text).toList() : List.of(Json.text(expected));
    }

    private static String folded(String text) {
        return java.text.Normalizer.normalize(text, java.text.Normalizer.Form.NFC)
                .replace("\r\n", "\n")
                .strip()
                .toLowerCase(Locale.ROOT);
    }
}
