package io.rookery.gateway.a2a;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** A part that is neither text nor data is a file. */
@JsonIgnoreProperties(ignoreUnknown = true)
record Part(@Nullable String text, @Nullable JsonNode data) {

    static Part ofText(String text) {
        return new Part(text, null);
    }

    static Part of(JsonNode value) {
        return value.isTextual() ? ofText(value.textValue()) : new Part(null, value);
    }
}
