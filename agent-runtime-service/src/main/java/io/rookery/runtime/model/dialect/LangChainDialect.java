package io.rookery.runtime.model.dialect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.model.catalog.Endpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A protocol whose request LangChain4j's provider writes, while the dialect mends what that cannot express. The stream
 * is read here: LangChain4j's parsers mix up parallel calls, lose signatures and take a broken stream for a whole one.
 */
public abstract class LangChainDialect implements Dialect {

    /** The provider, with the generation settings and without the key. */
    protected abstract StreamingChatModel model(ModelSetup setup, HttpClientBuilder http);

    protected abstract void mend(ObjectNode body, Outgoing outgoing);

    @Override
    public RequestDraft write(Outgoing outgoing) {
        Endpoint endpoint = outgoing.endpoint();
        ModelSetup setup =
                new ModelSetup(outgoing.baseUrl(), endpoint.model(), endpoint.quirks(), outgoing.generation());
        HttpRequest written = RequestCatcher.of(this, setup).requestOf(chatRequest(outgoing));
        ObjectNode body = Json.read(written.body(), ObjectNode.class);
        mend(body, outgoing);

        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        written.headers().forEach((name, values) -> headers.put(name, String.join(",", values)));
        // Some providers cannot be built without a key, and were given a placeholder.
        keyHeader(endpoint, "").keySet().forEach(headers::remove);
        return new RequestDraft(written.url(), headers, body);
    }

    /** The tools go without their schemas, of which LangChain4j's types would keep only a part. */
    private static ChatRequest chatRequest(Outgoing outgoing) {
        List<ChatMessage> messages = new ArrayList<>();
        if (!outgoing.instruction().isBlank()) {
            messages.add(SystemMessage.from(outgoing.instruction()));
        }
        outgoing.messages().forEach(message -> messages.add(chatMessage(message)));
        List<ToolSpecification> tools = outgoing.tools().stream()
                .map(tool -> ToolSpecification.builder()
                        .name(tool.name())
                        .description(tool.description())
                        .build())
                .toList();
        return ChatRequest.builder()
                .messages(messages)
                .toolSpecifications(tools)
                .build();
    }

    private static ChatMessage chatMessage(Message message) {
        if (message instanceof Message.Assistant assistant) {
            return AiMessage.builder()
                    .text(assistant.text().isEmpty() ? null : assistant.text())
                    .toolExecutionRequests(assistant.calls().stream()
                            .map(call -> ToolExecutionRequest.builder()
                                    .id(call.id())
                                    .name(call.name())
                                    .arguments(Json.write(call.arguments()))
                                    .build())
                            .toList())
                    .build();
        }
        if (message instanceof Message.ToolResult result) {
            return ToolExecutionResultMessage.builder()
                    .id(result.call())
                    .toolName(result.tool())
                    .text(result.text())
                    .isError(result.error())
                    .build();
        }
        return UserMessage.from(message.text());
    }
}
