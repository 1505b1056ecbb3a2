package io.rookery.config.revision;

import io.rookery.contracts.http.ProblemException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The live revision that a change was meant for, as {@code If-Match} says it. */
public record Expectation(@Nullable String ifMatch) {
    /** Names the time before the first release. */
    private static final String NONE = "0";

    public static String entityTag(int revision) {
        return "\"" + revision + "\"";
    }

    /** Refuses a change that began from another revision than the live one. */
    void check(@Nullable Integer live) {
        if (ifMatch == null || Stream.of(ifMatch.split(",", -1)).anyMatch(tag -> names(tag, live))) {
            return;
        }
        throw new ProblemException(
                412,
                "precondition_failed",
                live == null
                        ? "If-Match was given, but the project has no live revision."
                        : "The live revision is now " + live
                                + ", which If-Match does not name. Get it and edit again.");
    }

    // Proxies that compress an answer mark its tag as weak, and people leave out the quotes.
    private static boolean names(String tag, @Nullable Integer live) {
        String bare = tag.strip().replaceFirst("^W/", "").replace("\"", "");
        return live == null ? bare.equals(NONE) : bare.equals("*") || bare.equals(live.toString());
    }
}
