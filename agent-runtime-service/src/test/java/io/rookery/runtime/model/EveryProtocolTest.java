package io.rookery.runtime.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.projectfile.spec.Protocol;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.core.message.ProviderData;
import io.rookery.runtime.core.message.ToolCall;
import io.vertx.core.Future;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds whichever protocol a provider speaks. */
@ParameterizedClass
@EnumSource(Protocol.class)
class EveryProtocolTest extends ModelFixture {
    private final Protocol protocol;

    EveryProtocolTest(Protocol protocol) {
        this.protocol = protocol;
        speak(protocol);
    }

    @Test
    void textIsHeardBeforeTheReplyEnds() {
        CompletableFuture<Void> mayEnd = new CompletableFuture<>();
        server.then(response -> {
            response.write(Wire.bytes(Wire.text(protocol, "Hi")));
            Future.fromCompletionStage(mayEnd)
                    .onSuccess(ignored -> response.end(Wire.bytes(Wire.end(protocol, false))));
        });

        CompletableFuture<ModelReply> reply = start();
        await("the text is heard", () -> heard.contains("Hi"));
        mayEnd.complete(null);

        assertThat(reply.join())
                .extracting(ModelReply::model, ModelReply::text, ModelReply::calls, ModelReply::providerData)
                .containsExactly("p/m", "Hi", List.of(), null);
    }

    @Test
    void aStreamWithoutItsEndIsAFailure() {
        provider.put("retries", 1);
        server.sends(Wire.text(protocol, "One")).sendsAndHangsUp(Wire.text(protocol, "Two"));

        assertThat(failure().error().code()).isEqualTo("model_error");
        assertThat(heard).containsExactly("One", "<void>", "Two", "<void>");
    }

    @Test
    void truncationIsReportedAndNeitherRetriedNorPassedToAFallback() {
        provider.put("retries", 3);
        agent.putArray("fallbackModels").add("p/other");
        server.sends(Wire.text(protocol, "Once upon") + Wire.end(protocol, true));

        assertThat(failure().error().code()).isEqualTo("output_truncated");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void anErrorInTheStreamCarriesItsMessage() {
        server.sends(Wire.text(protocol, "Hi") + Wire.error(protocol, "The GPU fell over"));

        assertThat(failure()).hasMessage("p/m failed: The GPU fell over");
    }

    @Test
    void anUntidyHistoryIsSentWithAlternatingRolesAndNothingEmptyOrForeign() {
        ProviderData foreign = new ProviderData(
                "other",
                Wire.json(
                        "{'model':'m','reasoning_content':'FOREIGN',"
                                + "'thinking':'FOREIGN','thoughtSignature':'FOREIGN','blocks':[{'type':'thinking','thinking':'FOREIGN'}]}"));
        messages.add(0, new Message.Assistant("greeter", "Welcome", List.of(), null));
        messages.addAll(List.of(
                new Message.Assistant("b", " ", List.of(), null),
                new Message.User("Anybody there?"),
                new Message.Assistant("b", "One moment", List.of(), null),
                new Message.Assistant("b", "", List.of(new ToolCall("A", "no.such tool", Json.object())), foreign),
                new Message.ToolResult("A", "no.such tool", "", true)));

        JsonNode body = nextRequest(protocol);

        List<Boolean> byTheModel = body.path(
                        body.has("input") ? "input" : body.has("contents") ? "contents" : "messages")
                .valueStream()
                .map(turn -> turn.path(turn.has("role") ? "role" : "type").asText())
                .filter(role -> !role.equals("system") && !role.equals("function_call"))
                .map(role -> role.equals("assistant") || role.equals("model"))
                .toList();
        assertThat(byTheModel).containsExactly(false, true, false, true, false);
        assertThat(body.toString())
                .contains("Hello\\n\\nAnybody there?", "One moment", "no_such_tool")
                .doesNotContain("FOREIGN", "no.such", "\"\"", "[]");
    }

    @Test
    void aSchemaIsSentWithoutReferences() {
        tools.add(new ToolOffer("ship", "", (ObjectNode) Wire.json("{'properties':{'to':{'$ref':'#/$defs/Address'}},"
                + "'$defs':{'Address':{'type':'object','properties':{'street':{'type':'string'}}}}}")));

        JsonNode sent = nextRequest(protocol).findValue("tools");

        assertThat(sent.findValue("to"))
                .isEqualTo(Wire.json("{'type':'object','properties':{'street':{'type':'string'}}}"));
        assertThat(sent.toString()).doesNotContain("$");
    }
}
