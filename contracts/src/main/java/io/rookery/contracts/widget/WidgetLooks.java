package io.rookery.contracts.widget;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.rookery.contracts.http.Fault;
import io.rookery.contracts.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How a widget appears. What is left out has its default.
 *
 * @param color such as {@code #2563eb}
 */
public record WidgetLooks(
        String title, String greeting, String color, WidgetTheme theme, WidgetPosition position, WidgetSize size) {
    public static final WidgetLooks DEFAULT = Json.read("{}", WidgetLooks.class);

    private static final int MAX_TITLE_LENGTH = 60;
    private static final int MAX_GREETING_LENGTH = 500;
    private static final Pattern COLOR = Pattern.compile("#[0-9a-fA-F]{6}");

    public enum WidgetTheme {
        @JsonProperty("auto")
        AUTO,
        @JsonProperty("light")
        LIGHT,
        @JsonProperty("dark")
        DARK
    }

    public enum WidgetPosition {
        @JsonProperty("bottom-right")
        BOTTOM_RIGHT,
        @JsonProperty("bottom-left")
        BOTTOM_LEFT
    }

    public enum WidgetSize {
        @JsonProperty("small")
        SMALL,
        @JsonProperty("medium")
        MEDIUM,
        @JsonProperty("large")
        LARGE
    }

    public WidgetLooks {
        title = requireNonNullElse(title, "Chat");
        greeting = requireNonNullElse(greeting, "Hello! How can I help?");
        color = requireNonNullElse(color, "#2563eb");
        theme = requireNonNullElse(theme, WidgetTheme.AUTO);
        position = requireNonNullElse(position, WidgetPosition.BOTTOM_RIGHT);
        size = requireNonNullElse(size, WidgetSize.MEDIUM);
    }

    public List<Fault> faults() {
        List<Fault> faults = new ArrayList<>();
        if (title.isBlank() || title.length() > MAX_TITLE_LENGTH) {
            faults.add(new Fault("looks.title", "The title has 1 to " + MAX_TITLE_LENGTH + " characters."));
        }
        if (greeting.length() > MAX_GREETING_LENGTH) {
            faults.add(new Fault("looks.greeting", "The greeting has at most " + MAX_GREETING_LENGTH + " characters."));
        }
        if (!COLOR.matcher(color).matches()) {
            faults.add(new Fault("looks.color", "Write the colour as # and six hexadecimal digits, such as #2563eb."));
        }
        return faults;
    }
}
