package io.rookery.runtime.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.file.FileRef;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.core.cerebellum.Intent;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.core.message.ToolCall;
import io.rookery.runtime.core.prompt.AnswerForm;
import io.rookery.runtime.core.prompt.Prompt;
import io.rookery.runtime.core.state.Lists;
import io.rookery.runtime.core.tool.PlannedCall;
import io.rookery.runtime.model.ToolOffer;
import io.rookery.runtime.tool.AnswerCheck;
import io.rookery.runtime.tool.Toolbox;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The main model of an agent with a cerebellum. It reads and writes prose alone, so it needs no tool calling. */
final class Brain {
    private static final String MARK = "[Action]";

    private static final String HOW_TO_ACT = """
            To take an action, write a line with the mark [Action], the action's name, a colon, and in plain words what you want, \
            with every value. If there were an action water_plant, that could be:
            [Action] water_plant: give the fern two cups
            You may take several at once. Then stop, and never make up a result: the results come in the next message. \
            A reply without such a line is your final answer.""";

    /** Without it a small model reports each result in a further action line, and never ends. */
    private static final String AFTER_RESULTS = "If that is all you need, answer the user now, with no action line.";

    private Brain() {}

    static Inquiry reasoning(Setting setting) {
        AnswerForm form = setting.prompt().form();
        String actions = setting.toolbox().overview();
        String instruction = setting.instruction(
                actions.isEmpty() ? "" : "Your actions:\n" + actions + "\n\n" + HOW_TO_ACT, form.request());
        return new Inquiry(
                setting.request(
                        instruction, toGoOnFrom(setting.prompt()), List.of(), actions.isEmpty() ? form.schema() : null),
                (reply, attempt) -> AnswerCheck.of(
                        new Outcome.Reply(
                                reply.text(),
                                actions.isEmpty() ? List.of() : calls(reply.text(), setting),
                                null,
                                attempt),
                        form));
    }

    private static List<Message> toGoOnFrom(Prompt prompt) {
        List<Message> prose = inProse(prompt.messages());
        if (endsWithOwnResult(prompt) && Lists.last(prose) instanceof Message.User result) {
            return Lists.plus(
                    prose.subList(0, prose.size() - 1),
                    new Message.User(Prompt.paragraphs(result.text(), AFTER_RESULTS), result.files()));
        }
        return prose;
    }

    /** After a failure, or another agent's handoff, the work is still to be done. */
    private static boolean endsWithOwnResult(Prompt prompt) {
        return Lists.last(prompt.messages()) instanceof Message.ToolResult result
                && !result.error()
                && prompt.messages().stream()
                        .filter(Message.Assistant.class::isInstance)
                        .map(reply -> ((Message.Assistant) reply).agent())
                        .reduce((earlier, later) -> later)
                        .filter(prompt.turn().agent()::equals)
                        .isPresent();
    }

    /** The history without tool calls and results as such. */
    static List<Message> inProse(List<Message> messages) {
        return messages.stream().map(Brain::inProse).toList();
    }

    private static Message inProse(Message message) {
        if (message instanceof Message.ToolResult result) {
            return new Message.User(
                    (result.error() ? "[Failure of " : "[Result of ") + result.tool() + "]\n" + result.text(),
                    result.files().stream().filter(FileRef::isImage).toList());
        }
        if (!(message instanceof Message.Assistant reply)) {
            return message;
        }
        String calls = !Actions.in(
                                reply.text(),
                                reply.calls().stream().map(ToolCall::name).toList())
                        .isEmpty()
                ? ""
                : reply.calls().stream()
                        .map(call -> MARK + " " + call.name() + ": " + call.arguments())
                        .collect(Collectors.joining("\n"));
        return new Message.Assistant(reply.agent(), Prompt.paragraphs(reply.text(), calls), List.of(), null);
    }

    private static List<PlannedCall> calls(String text, Setting setting) {
        List<PlannedCall> calls = new ArrayList<>();
        List<String> names =
                setting.toolbox().offers().stream().map(ToolOffer::name).toList();
        for (Actions.Action action : Actions.in(text, names)) {
            String id = "action_" + setting.step().id() + "_" + calls.size();
            calls.add(call(setting.toolbox(), id, action.name(), action.wish()));
        }
        return Toolbox.withOneHandoff(calls);
    }

    private static PlannedCall call(Toolbox toolbox, String id, String name, String words) {
        ToolOffer tool = toolbox.offers().stream()
                .filter(offer -> offer.name().equalsIgnoreCase(name))
                .min(Comparator.comparing(offer -> !offer.name().equals(name)))
                .orElse(null);
        if (tool == null) {
            return toolbox.plan(new ToolCall(id, name, Json.object()));
        }
        if (toolbox.steersConversation(tool.name())) {
            return toolbox.plan(new ToolCall(id, tool.name(), Json.object().put("reason", words)));
        }
        return takesNothing(tool.parameters())
                ? toolbox.plan(new ToolCall(id, tool.name(), Json.object()))
                : new PlannedCall(new ToolCall(id, tool.name(), Json.object().put(Intent.WORDS, words)), new Intent());
    }

    private static boolean takesNothing(ObjectNode schema) {
        return Stream.of("properties", "additionalProperties", "required", "oneOf", "anyOf", "allOf")
                        .allMatch(keyword -> schema.path(keyword).isEmpty())
                && !schema.has("$ref");
    }
}
