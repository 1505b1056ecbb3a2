package io.rookery.contracts.identity;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The origins of web pages. */
public final class Origins {
    private static final Pattern ORIGIN = Pattern.compile("https?://([a-z0-9._-]+|\\[[0-9a-f:]+])(:\\d{1,5})?");

    private Origins() {}

    /** As a browser would write it in {@code Origin}; empty unless the text is a scheme and a host. */
    public static Optional<String> parse(String text) {
        return Optional.of(text.strip().toLowerCase(Locale.ROOT).replaceFirst("/$", ""))
                .filter(origin -> ORIGIN.matcher(origin).matches())
                .map(origin -> origin.replaceFirst(origin.startsWith("https") ? ":443$" : ":80$", ""));
    }
}
