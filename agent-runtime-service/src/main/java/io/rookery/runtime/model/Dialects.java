package io.rookery.runtime.model;

import io.rookery.runtime.model.anthropic.AnthropicDialect;
import io.rookery.runtime.model.bedrock.BedrockDialect;
import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.model.dialect.Dialect;
import io.rookery.runtime.model.gemini.GeminiDialect;
import io.rookery.runtime.model.ollama.OllamaDialect;
import io.rookery.runtime.model.openai.OpenAiDialect;
import io.rookery.runtime.model.responses.ResponsesDialect;
import io.rookery.runtime.model.vertex.ClaudeOnVertex;
import io.rookery.runtime.model.vertex.GeminiOnVertex;

/** The dialect of each protocol. */
final class Dialects {

    private static final Dialect OPENAI = new OpenAiDialect();
    private static final Dialect RESPONSES = new ResponsesDialect();
    private static final Dialect ANTHROPIC = new AnthropicDialect();
    private static final Dialect GEMINI = new GeminiDialect();
    private static final Dialect OLLAMA = new OllamaDialect();
    private static final Dialect GEMINI_ON_VERTEX = new GeminiOnVertex();
    private static final Dialect CLAUDE_ON_VERTEX = new ClaudeOnVertex();
    private static final Dialect BEDROCK = new BedrockDialect();

    private Dialects() {}

    static Dialect of(Endpoint endpoint) {
        return switch (endpoint.server().protocol()) {
            case OPENAI -> OPENAI;
            case RESPONSES -> RESPONSES;
            case ANTHROPIC -> ANTHROPIC;
            case GEMINI -> GEMINI;
            case OLLAMA -> OLLAMA;
            case VERTEX -> endpoint.model().startsWith("claude") ? CLAUDE_ON_VERTEX : GEMINI_ON_VERTEX;
            case BEDROCK -> BEDROCK;
        };
    }
}
