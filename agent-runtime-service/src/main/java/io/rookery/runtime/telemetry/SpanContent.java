package io.rookery.runtime.telemetry;

import com.fasterxml.jackson.databind.JsonNode;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.core.message.ToolCall;
import io.rookery.runtime.core.state.Assignment;
import io.rookery.runtime.core.tool.PlannedCall;
import io.rookery.runtime.model.ModelRequest;
import io.rookery.runtime.trace.Ending;
import io.rookery.runtime.trace.Label;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What spans say of a run: always its ids, and what was said only if the operator has asked, in the GenAI conventions' JSON. */
final class SpanContent {
    private SpanContent() {}

    private record Turn(String role, List<Object> parts) {}

    private record Text(String type, String content) {}

    private record Call(String type, String id, String name, JsonNode arguments) {}

    private record Result(String type, String id, String response) {}

    static Attributes idsOf(Assignment assignment) {
        return Attributes.builder()
                .put("rookery.run.id", assignment.run().toString())
                .put("gen_ai.conversation.id", assignment.session().toString())
                .build();
    }

    /** The arguments are the model's: those that the project binds are not among them. */
    static void addToolCall(Span span, Label label, Ending ending) {
        if (label.input() != null) {
            span.setAttribute("gen_ai.tool.call.arguments", Json.write(label.input()));
        }
        if (ending.output() != null) {
            span.setAttribute("gen_ai.tool.call.result", Json.write(ending.output()));
        }
    }

    /** Both are as the guardrails have left them. */
    static void addModelCall(Span span, ModelRequest request, @Nullable Outcome outcome) {
        span.setAttribute("gen_ai.system_instructions", Json.write(partsOf(request.instruction(), List.of())));
        span.setAttribute(
                "gen_ai.input.messages",
                Json.write(request.messages().stream().map(SpanContent::turnOf).toList()));
        if (outcome instanceof Outcome.Reply reply) {
            List<ToolCall> calls = reply.calls().stream().map(PlannedCall::call).toList();
            span.setAttribute(
                    "gen_ai.output.messages", Json.write(List.of(new Turn("assistant", partsOf(reply.text(), calls)))));
        }
    }

    private static Turn turnOf(Message message) {
        if (message instanceof Message.ToolResult result) {
            return new Turn("tool", List.of(new Result("tool_call_response", result.call(), result.text())));
        }
        return message instanceof Message.Assistant said
                ? new Turn("assistant", partsOf(said.text(), said.calls()))
                : new Turn("user", partsOf(message.text(), List.of()));
    }

    private static List<Object> partsOf(String text, List<ToolCall> calls) {
        return Stream.<Object>concat(
                        text.isEmpty() ? Stream.empty() : Stream.of(new Text("text", text)),
                        calls.stream().map(call -> new Call("tool_call", call.id(), call.name(), call.arguments())))
                .toList();
    }
}
