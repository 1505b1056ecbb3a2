package io.rookery.gateway.openai;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole answer or a chunk of one. Its id is the run's. */
record Completion(
        String id,
        String object,
        long created,
        String model,
        List<Choice> choices,
        @Nullable Tokens usage) {
    static final String ASSISTANT = "assistant";
    static final String STOP = "stop";

    record Choice(
            int index,
            @Nullable Said message,
            @Nullable Said delta,

            @JsonProperty("finish_reason") @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String finishReason) {}

    record Said(@Nullable String role, @Nullable String content) {}

    record Tokens(
            @JsonProperty("prompt_tokens") long prompt,
            @JsonProperty("completion_tokens") long completion,
            @JsonProperty("total_tokens") long total,
            @JsonProperty("prompt_tokens_details") PromptDetails promptDetails,
            @JsonProperty("completion_tokens_details") CompletionDetails completionDetails) {

        static Tokens of(Usage usage) {
            return new Tokens(
                    usage.allInputTokens(),
                    usage.outputTokens(),
                    usage.totalTokens(),
                    new PromptDetails(usage.cachedTokens()),
                    new CompletionDetails(usage.reasoningTokens()));
        }
    }

    record PromptDetails(@JsonProperty("cached_tokens") long cached) {}

    record CompletionDetails(
            @JsonProperty("reasoning_tokens") long reasoning) {}

    static Completion whole(Run run, String model, String text) {
        Choice choice = new Choice(0, new Said(ASSISTANT, text), null, STOP);
        return of(run, "chat.completion", model, List.of(choice), Tokens.of(run.usage()));
    }

    static Completion chunk(Run run, String model, Said delta, @Nullable String finishReason) {
        return of(run, "chat.completion.chunk", model, List.of(new Choice(0, null, delta, finishReason)), null);
    }

    static Completion usageChunk(Run run, String model) {
        return of(run, "chat.completion.chunk", model, List.of(), Tokens.of(run.usage()));
    }

    private static Completion of(Run run, String object, String model, List<Choice> choices, @Nullable Tokens usage) {
        return new Completion(run.id().toString(), object, run.createdAt().getEpochSecond(), model, choices, usage);
    }
}
