package io.rookery.contracts.trace;

import io.rookery.contracts.identity.Digests;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in an OpenTelemetry trace, as W3C Trace Context names it. It is stored with a run, so any replica can go on from it. */
public record TraceParent(String trace, String span, boolean sampled) {
    public static final String HEADER = "traceparent";

    /** A later version may add fields, and no id is all zeros. */
    private static final Pattern FORM =
            Pattern.compile("(?!ff)([0-9a-f]{2})-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})-([0-9a-f]{2})(-.*)?");

    /** Null for a header that is absent or malformed, which by the standard begins a new trace. */
    public static @Nullable TraceParent parse(@Nullable String header) {
        if (header == null) {
            return null;
        }
        Matcher parts = FORM.matcher(header.strip());
        return parts.matches() && (parts.group(5) == null || !parts.group(1).equals("00"))
                ? new TraceParent(parts.group(2), parts.group(3), (Integer.parseInt(parts.group(4), 16) & 1) == 1)
                : null;
    }

    /** Another span of the same trace, whose id anybody can work out who knows these words. */
    public TraceParent spanNamed(String... words) {
        return new TraceParent(
                trace, HexFormat.of().toHexDigits(Digests.derivedId(words).getLeastSignificantBits()), sampled);
    }

    public String header() {
        return "00-" + trace + "-" + span + (sampled ? "-01" : "-00");
    }
}
