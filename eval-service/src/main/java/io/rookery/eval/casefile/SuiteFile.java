package io.rookery.eval.casefile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.Fault;
import io.rookery.contracts.http.Problem;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.eval.suite.Case;
import io.rookery.eval.suite.Suite;
import io.rookery.eval.suite.SuiteChecks;
import io.rookery.kit.http.StrictJson;
import io.rookery.projectfile.document.Allowance;
import io.rookery.projectfile.document.Faults;
import io.rookery.projectfile.document.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A suite or its cases, as uploaded. Reading a large one takes a while, so keep it off an event loop. */
public final class SuiteFile {

    private static final Pattern FENCE = Pattern.compile("```\\w*(?=\\R)");

    private final List<Draft> drafts = new ArrayList<>();
    private final List<Fault> errors = new ArrayList<>();
    private final List<Fault> warnings = new ArrayList<>();
    private @Nullable Suite settings;

    private SuiteFile() {}

    /** Throws a problem for what cannot be read at all. */
    public static SuiteFile read(byte[] body, @Nullable String contentType) {
        SuiteFile file = new SuiteFile();
        switch (requireNonNullElse(contentType, "").split(";", 2)[0].strip().toLowerCase(Locale.ROOT)) {
            case "application/json" -> file.readDocument(Syntax.JSON, body);
            case "application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml" ->
                file.readDocument(Syntax.YAML, body);
            case "application/jsonl", "application/x-ndjson", "application/jsonlines", "application/x-jsonlines" ->
                file.readLines(textOf(body));
            case "text/csv", "application/csv", "text/tab-separated-values" ->
                file.drafts.addAll(new Sheet(file.errors, file.warnings).read(textOf(body)));
            default ->
                throw new ProblemException(
                        415,
                        "unsupported_media_type",
                        "Send the suite with Content-Type: application/json, application/yaml, text/csv or application/jsonl.");
        }
        return file;
    }

    public static SuiteFile of(Case single) {
        SuiteFile file = new SuiteFile();
        file.drafts.add(new Draft("the run", Json.MAPPER.valueToTree(single)));
        return file;
    }

    /** The file's suite, or the known one with the file's cases if it has only those. Throws a problem with every error. */
    public Suite replacing(Suite known) {
        Suite suite = requireNonNullElse(settings, known);
        return checked(suite, List.of());
    }

    /** The known suite with the file's cases after its own. */
    public Suite extending(Suite known) {
        if (settings != null && !settings.equals(Suite.EMPTY)) {
            warnings.add(new Fault("", "Only the file's cases are added. Its settings are left out."));
        }
        return checked(known, known.cases());
    }

    public List<Fault> warnings() {
        return warnings.stream().distinct().toList();
    }

    private Suite checked(Suite suite, List<Case> earlier) {
        if (earlier.size() + drafts.size() > SuiteChecks.MAX_CASES) {
            throw ProblemException.tooLarge("A suite has at most " + SuiteChecks.MAX_CASES + " cases.");
        }
        List<Fault> faults = new ArrayList<>(errors);
        faults.addAll(SuiteChecks.ofSettings(suite));
        List<Case> cases = new ArrayList<>(earlier);
        for (Draft draft : drafts) {
            try {
                Case bound = draft.bind();
                faults.addAll(SuiteChecks.ofCase(bound, suite, draft::placeOf));
                cases.add(bound);
            } catch (ProblemException unfit) {
                faults.add(new Fault(draft.place(), unfit.problem().detail()));
            }
        }
        if (!faults.isEmpty()) {
            throw refusal(faults);
        }
        if (cases.stream()
                        .mapToInt(each -> requireNonNull(each.within(suite).repeats()))
                        .sum()
                > SuiteChecks.MAX_TRIES) {
            throw ProblemException.tooLarge(
                    "With their repeats, a suite's cases are tried " + SuiteChecks.MAX_TRIES + " times at most.");
        }
        if (Json.bytes(cases).length > 2 * Allowance.MAX_BYTES) {
            throw ProblemException.tooLarge("A suite's cases are 8 MiB at most, as JSON.");
        }
        return suite.withCases(cases);
    }

    private void readDocument(Syntax syntax, byte[] body) {
        Faults repeatedKeys = new Faults();
        JsonNode document = syntax.read(body, repeatedKeys);
        errors.addAll(repeatedKeys.list());
        if (document.has("input") || document.has("turns")) {
            drafts.add(new Draft("cases[0]", document));
        } else if (document instanceof ObjectNode suite) {
            readCases(requireNonNullElse(suite.remove("cases"), NullNode.getInstance()));
            readSettings(suite);
        } else {
            readCases(document);
        }
    }

    private void readCases(JsonNode list) {
        if (!list.isArray() && !list.isNull()) {
            throw refusal(List.of(new Fault("cases", "Give a list of cases.")));
        }
        list.forEach(fields -> drafts.add(new Draft("cases[" + drafts.size() + "]", fields)));
    }

    private void readSettings(ObjectNode suite) {
        Draft.spellMethod(suite);
        try {
            settings = StrictJson.bind(suite.remove(List.of("name", "version")), Suite.class);
        } catch (ProblemException unfit) {
            throw refusal(List.of(new Fault("", unfit.problem().detail())));
        }
    }

    private void readLines(String text) {
        // No case is a list, so this is a JSON document under the other format's name.
        if (text.stripLeading().startsWith("[")) {
            readDocument(Syntax.JSON, text.getBytes(UTF_8));
            return;
        }
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size() && drafts.size() + errors.size() <= SuiteChecks.MAX_CASES; i++) {
            String place = "line " + (i + 1);
            try {
                if (!lines.get(i).isBlank()) {
                    drafts.add(
                            new Draft(place, StrictJson.parseValue(lines.get(i).getBytes(UTF_8))));
                }
            } catch (ProblemException broken) {
                errors.add(new Fault(place, broken.problem().detail().replace("line 1, ", "")));
            }
        }
    }

    private static String textOf(byte[] body) {
        if (body.length > 1 && body[0] == 'P' && body[1] == 'K' && body.length > 2 && body[2] == 3) {
            throw malformed("The file is a workbook or an archive. Save the sheet as CSV UTF-8.");
        }
        String text = unfenced(Syntax.textOf(body, SuiteFile::malformed));
        if (text.isBlank()) {
            throw malformed("The file is empty.");
        }
        return text;
    }

    /** Cases that were copied from a chat come in a Markdown fence. Its first line stays, empty, to keep the numbering. */
    private static String unfenced(String text) {
        Matcher opening = FENCE.matcher(text);
        return opening.lookingAt() && text.stripTrailing().endsWith("\n```")
                ? text.substring(opening.end(), text.lastIndexOf("```"))
                : text;
    }

    static ProblemException malformed(String detail) {
        return new ProblemException(400, "malformed_file", detail);
    }

    private static ProblemException refusal(List<Fault> faults) {
        Fault first = faults.get(0);
        String detail = (faults.size() == 1
                        ? "What was sent has 1 error"
                        : "What was sent has " + faults.size() + " errors, the first")
                + (first.path().isEmpty() ? "" : " at " + first.path()) + ": " + first.message();
        return new ProblemException(Problem.of(
                422,
                "invalid_suite",
                detail,
                faults.stream().limit(Faults.MAX_LISTED).toList()));
    }
}
