package io.rookery.contracts.run;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a user thinks of an answer. */
public enum Rating {
    @JsonProperty("up")
    UP,
    @JsonProperty("down")
    DOWN;

    public static Rating of(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Null takes a rating back. */
    public record RatingRequest(@Nullable Rating rating) {}
}
