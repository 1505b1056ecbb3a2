package io.rookery.projectfile.spec;

import com.fasterxml.jackson.annotation.JsonProperty;

public enum Protocol {
    @JsonProperty("openai")
    OPENAI,
    @JsonProperty("responses")
    RESPONSES,
    @JsonProperty("anthropic")
    ANTHROPIC,
    @JsonProperty("gemini")
    GEMINI,
    @JsonProperty("ollama")
    OLLAMA,
    @JsonProperty("vertex")
    VERTEX,
    @JsonProperty("bedrock")
    BEDROCK;

    /** Whether it is a cloud's, which is found by its region and has credentials of its own kind. */
    public boolean isRegional() {
        return this == VERTEX || this == BEDROCK;
    }
}
