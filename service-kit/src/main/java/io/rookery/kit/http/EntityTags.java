package io.rookery.kit.http;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbered versions, as {@code ETag} and {@code If-Match} spell them. */
public final class EntityTags {

    /** Names the time before the first version. */
    private static final String NONE = "0";

    private EntityTags() {}

    public static String of(int version) {
        return "\"" + version + "\"";
    }

    /** Whether a change under this header may replace the current version, which is null if there is none. */
    public static boolean match(@Nullable String ifMatch, @Nullable Integer current) {
        return ifMatch == null || Stream.of(ifMatch.split(",", -1)).anyMatch(tag -> names(tag, current));
    }

    // Proxies that compress an answer mark its tag as weak, and people leave out the quotes.
    private static boolean names(String tag, @Nullable Integer current) {
        String bare = tag.strip().replaceFirst("^W/", "").replace("\"", "");
        return current == null ? bare.equals(NONE) : bare.equals("*") || bare.equals(current.toString());
    }
}
