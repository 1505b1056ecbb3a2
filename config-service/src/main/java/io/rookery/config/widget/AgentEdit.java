package io.rookery.config.widget;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.Fault;
import io.rookery.projectfile.text.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The change that a widget's admin key may make to a project file: the instruction and the model of one agent. */
final class AgentEdit {
    private static final String INSTRUCTION = "instruction";
    private static final String MODEL = "model";

    private final ObjectNode document;
    private final String agent;

    AgentEdit(ObjectNode document, String agent) {
        this.document = document;
        this.agent = agent;
    }

    /** Null if there is no such agent, or it is a workflow. */
    @Nullable
    String instruction() {
        boolean hasOne = document.path("agents").has(agent)
                && fields().path("type").asText("llm").equals("llm");
        return hasOne ? fields().path(INSTRUCTION).asText("") : null;
    }

    @Nullable
    String model() {
        return fields().path(MODEL).textValue();
    }

    boolean changes(String instruction, @Nullable String model) {
        return !instruction.equals(instruction()) || !Objects.equals(model, model());
    }

    /** A changed copy of the file. Fails with a 422 problem. */
    ObjectNode with(String instruction, @Nullable String model) {
        List<Fault> faults = new ArrayList<>();
        if (instruction() == null) {
            faults.add(
                    new Fault(INSTRUCTION, "The widget's agent is a workflow or is gone, so it has no instruction."));
        }
        checkReferences(INSTRUCTION, instruction, faults);
        checkReferences(MODEL, requireNonNullElse(model, ""), faults);
        WidgetRequest.refuse(faults);

        ObjectNode changed = document.deepCopy();
        ObjectNode target = changed.withObjectProperty("agents").withObjectProperty(agent);
        target.put(INSTRUCTION, instruction);
        if (model == null) {
            target.remove(MODEL);
        } else {
            target.put(MODEL, model);
        }
        return changed;
    }

    // The agent could be asked to repeat its instruction, so a new reference would read the project's settings.
    private void checkReferences(String field, String text, List<Fault> faults) {
        String before = fields().path(field).asText("");
        if (Stream.of(References.values())
                .anyMatch(kind -> !Set.copyOf(kind.in(before)).containsAll(kind.in(text)))) {
            faults.add(new Fault(field, "Only the project's editors can add a ${var:...} or a ${secret:...}."));
        }
    }

    private JsonNode fields() {
        return document.path("agents").path(agent);
    }
}
