package io.rookery.runtime.step;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Fences;
import io.rookery.kit.http.StrictJson;
import io.rookery.runtime.core.cerebellum.Clarification;
import io.rookery.runtime.core.cerebellum.Intent;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.ToolUse;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.core.message.ToolCall;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.tool.PlannedCall;
import io.rookery.runtime.core.tool.ToolTarget;
import io.rookery.runtime.model.ModelRequest;
import io.rookery.runtime.model.ToolOffer;
import io.rookery.runtime.tool.Toolbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The two sides of the negotiation over an {@link Intent}. */
final class Cerebellum {
    private static final String INSTRUCTION = """
            You turn a colleague's wish into the arguments of one tool. Answer with one JSON object and nothing else:
            {"status": "ready", "arguments": {...}} when you have all that the tool needs;
            {"status": "ask", "question": "..."} when a needed value is missing or unclear. Never make one up;
            {"status": "decline", "reason": "..."} when the colleague does not mean to use this tool now.

            The tool: %s
            %s
            The JSON Schema of its arguments: %s""";

    private Cerebellum() {}

    static Inquiry translation(Setting setting) {
        ToolCall wish = useOf(setting).callIn(setting.run()).call();
        ToolOffer tool = setting.toolbox().offers().stream()
                .filter(offer -> offer.name().equals(wish.name()))
                .findFirst()
                .orElseThrow(() -> new ProblemException(
                        502, "tool_failed", "The tool " + wish.name() + " cannot be reached at the moment."));
        List<Message> messages = new ArrayList<>();
        messages.add(new Message.User("All that your colleague wrote:\n" + thoughts(setting)
                + "\n\nThe wish that you are to turn into arguments:\n" + wish.name() + ": "
                + wish.arguments().path(Intent.WORDS).asText()));
        setting.run().predecessorsOf(setting.step()).forEach(earlier -> messages.addAll(exchange(earlier)));
        return new Inquiry(
                new ModelRequest(
                        setting.run().assignment().revision().project(),
                        setting.spec(),
                        setting.prompt().turn().agent(),
                        INSTRUCTION.formatted(tool.name(), tool.description(), tool.parameters()),
                        messages,
                        List.of(),
                        setting.agent().cerebellum(),
                        null,
                        null),
                (reply, attempt) ->
                        verdict(new Outcome.Reply(reply.text(), List.of(), null, attempt), wish, setting.toolbox()));
    }

    /** The brain gets its history, its own last words, and the questions so far. */
    static Inquiry clarification(Setting setting) {
        String agent = setting.prompt().turn().agent();
        String tool = useOf(setting).callIn(setting.run()).call().name();
        List<Message> messages = new ArrayList<>(Brain.inProse(setting.prompt().messages()));
        messages.add(new Message.Assistant(agent, thoughts(setting), List.of(), null));
        for (Node earlier : setting.run().predecessorsOf(setting.step())) {
            if (earlier.outcome() instanceof Outcome.Reply reply) {
                messages.add(
                        earlier.frame() instanceof Clarification
                                ? new Message.Assistant(agent, reply.text(), List.of(), null)
                                : new Message.User("Before " + tool + " can be done, answer this in plain words: "
                                        + reply.value().path("question").asText()));
            }
        }
        return new Inquiry(setting.request(setting.instruction(), messages, List.of(), null), Inquiries::words);
    }

    private static List<Message> exchange(Node earlier) {
        Outcome outcome = requireNonNull(earlier.outcome());
        if (earlier.frame() instanceof Clarification) {
            return List.of(new Message.User("Your colleague answers: " + outcome.text()));
        }
        return outcome instanceof Outcome.Unfit unfit
                ? List.of(said(unfit.reply()), new Message.User(unfit.text()))
                : List.of(said(outcome));
    }

    private static Message said(Outcome reply) {
        return new Message.Assistant("", reply.text(), List.of(), null);
    }

    private static Outcome verdict(Outcome.Reply reply, ToolCall wish, Toolbox toolbox) {
        ObjectNode verdict;
        try {
            verdict = StrictJson.parse(Fences.jsonIn(reply.text()).getBytes(UTF_8));
        } catch (ProblemException e) {
            return new Outcome.Unfit(reply, e.problem().detail() + " Answer again, with the JSON object alone.");
        }
        String status = verdict.path("status").asText().toLowerCase(Locale.ROOT);
        if (status.equals("ready") && verdict.get("arguments") instanceof ObjectNode arguments) {
            PlannedCall call = toolbox.plan(new ToolCall(wish.id(), wish.name(), arguments));
            return call.target() instanceof ToolTarget.Invalid invalid
                    ? new Outcome.Unfit(reply, invalid.reason())
                    : new Outcome.Reply(reply.text(), List.of(call), null, reply.attempt());
        }
        if (status.equals("ask") && !verdict.path("question").asText("").isBlank()) {
            return new Outcome.Reply(reply.text(), List.of(), null, reply.attempt(), verdict);
        }
        if (status.equals("decline")) {
            return new Outcome.Failure(Intent.FAILED, verdict.path("reason").asText(""));
        }
        return new Outcome.Unfit(
                reply, "status must be ready with an object of arguments, ask with a question, or decline.");
    }

    private static ToolUse useOf(Setting setting) {
        return (ToolUse) setting.run().parentOf(setting.step()).frame();
    }

    private static String thoughts(Setting setting) {
        return requireNonNull(setting.run().node(useOf(setting).reply()).outcome())
                .text();
    }
}
