package io.rookery.contracts.run;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What model calls consumed.
 *
 * @param inputTokens fresh input: neither read from a provider's cache nor written to it
 * @param outputTokens all output, reasoning included
 * @param cost in the currency of the project's prices; null when a model has no price
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record Usage(
        long inputTokens,
        long cachedTokens,
        long cacheWriteTokens,
        long outputTokens,
        long reasoningTokens,
        @Nullable BigDecimal cost) {
    public static final Usage NONE = new Usage(0, 0, 0, 0, 0, BigDecimal.ZERO);

    /** Fresh or not. */
    public long allInputTokens() {
        return inputTokens + cachedTokens + cacheWriteTokens;
    }

    /** What a budget of tokens counts. */
    public long totalTokens() {
        return allInputTokens() + outputTokens;
    }

    public Usage plus(Usage other) {
        return new Usage(
                inputTokens + other.inputTokens,
                cachedTokens + other.cachedTokens,
                cacheWriteTokens + other.cacheWriteTokens,
                outputTokens + other.outputTokens,
                reasoningTokens + other.reasoningTokens,
                cost == null || other.cost == null ? null : cost.add(other.cost));
    }
}
