package io.rookery.runtime.guardrail.check;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Fences;
import io.rookery.contracts.json.Json;
import io.rookery.kit.http.StrictJson;
import io.rookery.projectfile.spec.GuardrailSpec;
import io.rookery.runtime.core.guardrail.Finding;
import io.rookery.runtime.guardrail.check.Detector.Match;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The guardrails on one point, but for those that need a model. Each method adds what it finds to {@code hits}, and
 * gives what may go on: nothing but {@link #BLOCKED} of a text that is blocked. It has no I/O.
 */
public final class Screen {
    public static final String BLOCKED = "[BLOCKED]";
    public static final String REDACTED = "[REDACTED]";

    private final List<Rule> rules;
    private final GuardrailSpec.Point point;

    private Screen(List<Rule> rules, GuardrailSpec.Point point) {
        this.rules = rules;
        this.point = point;
    }

    public static Screen of(List<GuardrailSpec> guardrails, GuardrailSpec.Point point) {
        return new Screen(
                guardrails.stream()
                        .filter(guardrail -> guardrail.check() != GuardrailSpec.Check.HALLUCINATION)
                        .map(Rule::of)
                        .toList(),
                point);
    }

    /** For the texts of which a limit of length was not meant. */
    public Screen withoutLength() {
        return only(rule -> !rule.measures());
    }

    /** With the guardrails that block or redact. */
    public Screen altering() {
        return only(rule -> rule.spec().action().alters());
    }

    public boolean isEmpty() {
        return rules.isEmpty();
    }

    public String text(String text, Hits hits) {
        Hits own = new Hits();
        // The cut comes last, or it could leave half of something that is no longer recognised.
        String shown = apply(apply(text, rule -> !rule.measures(), own), Rule::measures, own);
        hits.addAll(own);
        return own.block().isPresent() ? BLOCKED : shown;
    }

    /** Keys, strings and numbers are searched one by one, so the result is JSON of the same shape. */
    public JsonNode json(JsonNode value, Hits hits) {
        if (rules.isEmpty() || value.isTextual()) {
            return rules.isEmpty() ? value : TextNode.valueOf(text(value.textValue(), hits));
        }
        Hits own = new Hits();
        JsonNode shown = inside(value, own);
        if (rules.stream().anyMatch(Rule::measures)) {
            apply(shown.toString(), rule -> rule.measures() && !rule.redacts(), own);
        }
        hits.addAll(own);
        return own.block().isPresent() ? TextNode.valueOf(BLOCKED) : shown;
    }

    /** Reads the text as JSON if it is that, since an escape could hide a match or be broken by a mask. */
    public String document(String text, Hits hits) {
        if (rules.isEmpty()) {
            return text;
        }
        String json = Fences.jsonIn(text);
        JsonNode value = parsed(json);
        if (value == null) {
            return text(text, hits);
        }
        if (json.length() < text.strip().length()) {
            // What stands around a code block goes on too.
            return text(text.replace(json, withoutLength().document(json, hits)), hits);
        }
        Hits own = new Hits();
        JsonNode shown = json(value, own);
        hits.addAll(own);
        return own.block().isPresent() ? BLOCKED : own.haveAltered() ? shown.toString() : text;
    }

    boolean mayCut(CharSequence text, int at) {
        return !Character.isHighSurrogate(text.charAt(at - 1))
                && rules.stream().allMatch(rule -> rule.detector().mayCut(text, at));
    }

    private Screen only(Predicate<Rule> wanted) {
        return new Screen(rules.stream().filter(wanted).toList(), point);
    }

    // Strictly, because a lenient reader would pass over the first of two equal keys.
    private static @Nullable JsonNode parsed(String text) {
        try {
            JsonNode value = StrictJson.parseValue(text.getBytes(StandardCharsets.UTF_8));
            return value.isMissingNode() ? null : value;
        } catch (ProblemException notJson) {
            return null;
        }
    }

    private JsonNode inside(JsonNode value, Hits hits) {
        if (value.isObject()) {
            ObjectNode shown = Json.object();
            value.forEachEntry((key, inner) -> {
                String name = apply(key, rule -> !rule.measures(), hits);
                shown.set(shown.has(name) ? name + " " + (shown.size() + 1) : name, inside(inner, hits));
            });
            return shown;
        }
        if (value.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(value.valueStream()
                            .map(inner -> inside(inner, hits))
                            .toList());
        }
        if (!value.isTextual() && !value.isNumber()) {
            return value;
        }
        String searched = apply(value.asText(), rule -> !rule.measures(), hits);
        String shown = value.isTextual() ? apply(searched, rule -> rule.measures() && rule.redacts(), hits) : searched;
        return shown.equals(value.asText()) ? value : TextNode.valueOf(shown);
    }

    /** All rules search the same text, so that one's mask cannot break up another's match. */
    private String apply(String text, Predicate<Rule> wanted, Hits hits) {
        List<Match> redacted = new ArrayList<>();
        for (Rule rule : rules) {
            List<Match> found = wanted.test(rule) ? rule.detector().find(text) : List.of();
            if (!found.isEmpty()) {
                hits.add(Finding.of(rule.spec(), point, null));
            }
            if (rule.redacts()) {
                found.forEach(match -> redacted.add(new Match(
                        match.start(),
                        match.end(),
                        requireNonNullElse(rule.spec().mask(), match.mask()))));
            }
        }
        return redacted.isEmpty() ? text : masked(text, redacted);
    }

    /** Matches that overlap get one mask, that of the first. */
    private static String masked(String text, List<Match> matches) {
        matches.sort(Comparator.comparingInt(Match::start).thenComparingInt(match -> -match.end()));
        StringBuilder shown = new StringBuilder();
        int done = 0;
        for (Match match : matches) {
            if (match.start() >= done) {
                shown.append(text, done, match.start()).append(match.mask());
            }
            done = Math.max(done, match.end());
        }
        return shown.append(text, done, text.length()).toString();
    }
}
