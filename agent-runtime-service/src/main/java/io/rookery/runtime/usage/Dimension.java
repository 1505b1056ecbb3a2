package io.rookery.runtime.usage;

import io.rookery.contracts.http.ProblemException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What calls can be grouped by. */
enum Dimension {
    DAY("date_bin('24 hours', at, timestamptz 'epoch')", "to_char(%s at time zone 'UTC', 'YYYY-MM-DD')"),
    HOUR(
            "date_bin('1 hour', at, timestamptz 'epoch')",
            "to_char(%s at time zone 'UTC', 'YYYY-MM-DD\"T\"HH24\":00:00Z\"')"),
    AGENT("agent", "%s"),
    USER("owner", "%s"),
    MODEL("model", "%s"),
    SESSION("session", "%s::text");

    /** Of a call. It is made text only once for its group. */
    private final String value;

    private final String asText;

    Dimension(String value, String asText) {
        this.value = value;
        this.asText = asText;
    }

    Parts.Key key() {
        return new Parts.Key("key_" + label(), value, this != HOUR && this != SESSION);
    }

    /** Of a row of {@code parts}. */
    String text() {
        return asText.formatted(key().name());
    }

    /** Reads {@code day,agent}. */
    static List<Dimension> parse(@Nullable String list) {
        return list == null || list.isBlank()
                ? List.of()
                : Arrays.stream(list.split(",", -1))
                        .map(String::strip)
                        .map(Dimension::named)
                        .distinct()
                        .toList();
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Dimension named(String name) {
        return Arrays.stream(values())
                .filter(dimension -> dimension.label().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> ProblemException.invalid("by must be some of these, with commas between them: "
                        + Arrays.stream(values()).map(Dimension::label).collect(Collectors.joining(", ")) + "."));
    }
}
