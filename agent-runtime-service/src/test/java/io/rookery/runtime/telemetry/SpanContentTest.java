package io.rookery.runtime.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.core.message.ProviderData;
import io.rookery.runtime.core.message.ToolCall;
import io.rookery.runtime.model.ModelRequest;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SpanContentTest {
    @Test
    void aCallIsWrittenAsTheConventionsHaveItWithoutAProvidersOpaqueData() {
        Span span = SdkTracerProvider.builder()
                .build()
                .get("test")
                .spanBuilder("chat")
                .startSpan();
        ProviderData opaque = new ProviderData("acme", Json.object().put("signature", "opaque"));
        List<Message> messages = List.of(
                new Message.User("Add them"),
                new Message.Assistant(
                        "clerk",
                        "",
                        List.of(new ToolCall("c1", "add", Json.object().put("a", 1))),
                        opaque),
                new Message.ToolResult("c1", "add", "3", false));

        SpanContent.addModelCall(
                span,
                new ModelRequest(UUID.randomUUID(), null, "clerk", "Be brief.", messages, List.of(), null, null, null),
                new Outcome.Reply("It is 3.", List.of(), opaque, 0));

        assertThat(attribute(span, "gen_ai.system_instructions")).isEqualTo(json("""
                [{"type": "text", "content": "Be brief."}]"""));
        assertThat(attribute(span, "gen_ai.input.messages")).isEqualTo(json("""
                [{"role": "user", "parts": [{"type": "text", "content": "Add them"}]},
                 {"role": "assistant", "parts": [{"type": "tool_call", "id": "c1", "name": "add", "arguments": {"a": 1}}]},
                 {"role": "tool", "parts": [{"type": "tool_call_response", "id": "c1", "response": "3"}]}]"""));
        assertThat(attribute(span, "gen_ai.output.messages")).isEqualTo(json("""
                [{"role": "assistant", "parts": [{"type": "text", "content": "It is 3."}]}]"""));
    }

    private static JsonNode attribute(Span span, String name) {
        return json(((ReadableSpan) span).getAttribute(AttributeKey.stringKey(name)));
    }

    private static JsonNode json(String text) {
        return Json.read(text, JsonNode.class);
    }
}
