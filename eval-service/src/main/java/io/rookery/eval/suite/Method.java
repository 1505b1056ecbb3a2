package io.rookery.eval.suite;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** How a reply is scored. */
@Schema(name = "ScoringMethod")
public enum Method {
    @JsonProperty("exact")
    EXACT,
    @JsonProperty("contains")
    CONTAINS,
    @JsonProperty("regex")
    REGEX,
    @JsonProperty("schema")
    SCHEMA,
    @JsonProperty("semantic")
    SEMANTIC,
    @JsonProperty("judge")
    JUDGE,
    @JsonProperty("trajectory")
    TRAJECTORY;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A model's opinion is seldom a full score, even of a right answer. */
    double defaultThreshold() {
        return this == SEMANTIC || this == JUDGE ? 0.7 : 1;
    }
}
