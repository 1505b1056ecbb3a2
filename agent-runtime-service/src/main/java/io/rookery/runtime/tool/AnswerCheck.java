package io.rookery.runtime.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Fences;
import io.rookery.kit.http.StrictJson;
import io.rookery.projectfile.schema.SchemaCheck;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.prompt.AnswerForm;
import java.util.List;

/** Checks a final answer against the form that was asked for. */
public final class AnswerCheck {
    private AnswerCheck() {}

    /** The reply with its value as JSON, or as unfit, with what the model must put right. */
    public static Outcome of(Outcome.Reply reply, AnswerForm form) {
        if (form.isFree() || !reply.calls().isEmpty()) {
            return reply;
        }
        return form.schema() != null ? bySchema(reply, form.schema()) : bySections(reply, form.sections());
    }

    private static Outcome bySchema(Outcome.Reply reply, ObjectNode schema) {
        String text = Fences.jsonIn(reply.text());
        JsonNode answer;
        try {
            answer = StrictJson.parseValue(text.getBytes(UTF_8));
        } catch (ProblemException e) {
            return unfit(reply, List.of(e.problem().detail()));
        }
        if (answer.isMissingNode()) {
            return unfit(reply, List.of("It is empty."));
        }
        return SchemaCheck.faults(schema, answer)
                .map(faults -> faults.isEmpty() ? fitting(reply, text, answer) : unfit(reply, faults))
                .orElse(new Outcome.Failure(
                        "invalid_schema", "The answer cannot be checked: its schema is broken or too complex."));
    }

    private static Outcome bySections(Outcome.Reply reply, List<String> names) {
        ObjectNode sections = Sections.in(reply.text(), names);
        List<String> missing =
                names.stream().filter(name -> !sections.has(name)).toList();
        return missing.isEmpty()
                ? fitting(reply, reply.text(), sections)
                : new Outcome.Unfit(
                        reply,
                        "Your answer lacks " + AnswerForm.headings(missing)
                                + ". Give the whole answer again, with each heading alone on its line.");
    }

    private static Outcome fitting(Outcome.Reply reply, String text, JsonNode value) {
        return new Outcome.Reply(text, List.of(), reply.providerData(), reply.attempt(), value);
    }

    private static Outcome unfit(Outcome.Reply reply, List<String> faults) {
        return new Outcome.Unfit(
                reply,
                "Your answer does not fit the schema: " + String.join("; ", faults)
                        + "\nAnswer again, with the JSON alone.");
    }
}
