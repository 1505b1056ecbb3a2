package io.rookery.runtime.model.demo;

import io.rookery.contracts.json.Json;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.core.message.ToolCall;
import io.rookery.runtime.model.ModelReply;
import io.rookery.runtime.model.ModelRequest;
import io.rookery.runtime.model.ToolOffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets the stand-in be the main model of an agent with a cerebellum, to which tools and their results are prose. */
final class AsBrain {
    private static final String ACTIONS = "Your actions:\n";
    private static final Pattern RESULT =
            Pattern.compile("(?s)\\[(Result|Failure) of ([\\w-]++)]\n(.*?)(?:\n\nIf that is all you need, [^\n]*+)?");

    private AsBrain() {}

    static boolean isAskedBy(ModelRequest request) {
        return request.tools().isEmpty() && request.instruction().contains(ACTIONS);
    }

    /** The request as a model with tool calling would have got it, but for the schemas. */
    static ModelRequest withTools(ModelRequest request) {
        String instruction = request.instruction();
        List<ToolOffer> tools = instruction
                .substring(instruction.lastIndexOf(ACTIONS) + ACTIONS.length())
                .lines()
                .takeWhile(line -> line.startsWith("- ") && line.contains(":"))
                .map(line -> line.substring(2).split(":", 2))
                .map(parts -> new ToolOffer(parts[0], parts[1].strip(), Json.object()))
                .toList();
        return new ModelRequest(
                request.project(),
                request.spec(),
                request.agent(),
                instruction,
                request.messages().stream().flatMap(AsBrain::asCall).toList(),
                tools,
                request.model(),
                request.thinking(),
                request.spec().agent(request.agent()).outputSchema());
    }

    /** The user's words are the best account of what is wanted, except in a mail, whose recipient has been chosen. */
    static ModelReply inProse(ModelReply reply, Wish wish) {
        String actions = reply.calls().stream()
                .map(call -> "[Action] " + call.name() + ": "
                        + (call.name().equals(Colleague.SEND_EMAIL)
                                ? call.arguments()
                                : wish.text().replace('\n', ' ')))
                .collect(Collectors.joining("\n"));
        return actions.isEmpty() ? reply : new ModelReply(reply.model(), actions, List.of(), null, reply.usage());
    }

    private static Stream<Message> asCall(Message message) {
        Matcher result = RESULT.matcher(message.text());
        if (!(message instanceof Message.User) || !result.matches()) {
            return Stream.of(message);
        }
        ToolCall call = new ToolCall("action", result.group(2), Json.object());
        return Stream.of(
                new Message.Assistant("", "", List.of(call), null),
                new Message.ToolResult(
                        call.id(), call.name(), result.group(3), result.group(1).equals("Failure")));
    }
}
