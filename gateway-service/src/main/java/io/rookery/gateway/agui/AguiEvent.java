package io.rookery.gateway.agui;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events of AG-UI 1.0 that are sent. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
sealed interface AguiEvent {

    @JsonTypeName("RUN_STARTED")
    record RunStarted(String threadId, String runId, String protocolVersion) implements AguiEvent {}

    @JsonTypeName("RUN_FINISHED")
    record RunFinished(
            String threadId,
            String runId,
            Outcome outcome,
            @Nullable JsonNode result,
            @Nullable List<TokenUsage> usage) implements AguiEvent {}

    @JsonTypeName("RUN_ERROR")
    record RunError(String code, String message) implements AguiEvent {}

    @JsonTypeName("TEXT_MESSAGE_START")
    record TextStart(String messageId, String role, String name) implements AguiEvent {}

    @JsonTypeName("TEXT_MESSAGE_CONTENT")
    record TextContent(String messageId, String delta) implements AguiEvent {}

    @JsonTypeName("TEXT_MESSAGE_END")
    record TextEnd(String messageId) implements AguiEvent {}

    @JsonTypeName("TOOL_CALL_START")
    record CallStart(String toolCallId, String toolCallName) implements AguiEvent {}

    @JsonTypeName("TOOL_CALL_ARGS")
    record CallArguments(String toolCallId, String delta) implements AguiEvent {}

    @JsonTypeName("TOOL_CALL_END")
    record CallEnd(String toolCallId) implements AguiEvent {}

    @JsonTypeName("TOOL_CALL_RESULT")
    record CallResult(String messageId, String toolCallId, String content) implements AguiEvent {}

    @JsonTypeName("CUSTOM")
    record Custom(String name, Object value) implements AguiEvent {}

    record Outcome(String type, @Nullable List<Interrupt> interrupts) {}

    record TokenUsage(
            long inputTokens,
            long outputTokens,
            long totalTokens,
            long reasoningTokens,
            long cachedInputTokens,
            long cacheWriteInputTokens) {
        static TokenUsage of(Usage usage) {
            return new TokenUsage(
                    usage.allInputTokens(),
                    usage.outputTokens(),
                    usage.totalTokens(),
                    usage.reasoningTokens(),
                    usage.cachedTokens(),
                    usage.cacheWriteTokens());
        }
    }
}
