package io.rookery.runtime.model.anthropic;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.model.dialect.Outgoing;
import io.rookery.runtime.model.dialect.Thinking;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A budget in Claude's terms, which are the same whoever serves it.
 *
 * @param setting the value of {@code thinking}
 * @param effort for the models that take one
 * @param outputLimit one with room for the thinking, or null if that is off. With thinking on, sampling settings are refused
 */
public record ClaudeThinking(
        ObjectNode setting,
        @Nullable String effort,
        @Nullable Integer outputLimit) {

    static final int DEFAULT_MAX_TOKENS = 8192;

    private static final int HIGHEST_MAX_TOKENS = 64_000;

    /** The least budget that is taken, and the least that a budget leaves for the answer. */
    private static final int LEAST_TOKENS = 1024;

    /** Claude from 4.6 on. Earlier ones, and other makers' models, take a budget in tokens. */
    private static final Pattern TAKES_EFFORT = Pattern.compile("claude-(?!3|[a-z]+-4(?![-.][6-9]\\b))");

    public static ClaudeThinking of(Outgoing outgoing, Thinking thinking) {
        int wanted = Math.max(LEAST_TOKENS, Math.min(thinking.tokens(), HIGHEST_MAX_TOKENS));
        // Thinking counts toward the limit.
        int limit = requireNonNullElse(
                outgoing.generation().maxOutputTokens(), Math.min(wanted + DEFAULT_MAX_TOKENS, HIGHEST_MAX_TOKENS));
        int budget = Math.min(wanted, limit - LEAST_TOKENS);
        boolean takesEffort = TAKES_EFFORT.matcher(outgoing.endpoint().model()).find();
        if (thinking.isOff() || (!takesEffort && budget < LEAST_TOKENS)) {
            return new ClaudeThinking(Json.object().put("type", "disabled"), null, null);
        }
        return takesEffort
                ? new ClaudeThinking(Json.object().put("type", "adaptive"), thinking.level(), limit)
                : new ClaudeThinking(Json.object().put("type", "enabled").put("budget_tokens", budget), null, limit);
    }
}
