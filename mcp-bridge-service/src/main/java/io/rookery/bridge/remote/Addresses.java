package io.rookery.bridge.remote;

import java.net.URI;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the addresses that servers name. */
public final class Addresses {
    private static final Pattern ORIGIN = Pattern.compile("(?i)https?://[\\w.:\\[\\]-]+(?=[/?]|$)");
    private static final Pattern PLAIN = Pattern.compile("[\\x21-\\x7e]{1,8000}");

    private Addresses() {}

    /** Whether it is an http or https address that a request or a browser can be sent to. */
    public static boolean isWeb(String url) {
        return PLAIN.matcher(url).matches() && ORIGIN.matcher(url).lookingAt();
    }

    /** Scheme, host and port, in lower case and without the scheme's own port. Empty unless {@link #isWeb}. */
    public static String originOf(String url) {
        Matcher origin = ORIGIN.matcher(url);
        return origin.lookingAt()
                ? origin.group().toLowerCase(Locale.ROOT).replaceFirst("^(http:.*):80$|^(https:.*):443$", "$1$2")
                : "";
    }

    /** Without its query, and without a slash at its end. */
    public static String pathOf(String url) {
        return ORIGIN.matcher(url).replaceFirst("").replaceFirst("/?(\\?.*)?$", "");
    }

    /** An address that the server names for itself. It must be on the same origin, for credentials go there too. */
    public static String onSameOrigin(String configured, String named) {
        String resolved;
        try {
            resolved = URI.create(configured).resolve(named).toString();
        } catch (IllegalArgumentException malformed) {
            resolved = "";
        }
        if (!isWeb(resolved) || !originOf(resolved).equals(originOf(configured))) {
            throw ServerFailure.notRun(
                    "it names an endpoint on another origin than that of its url, where no credential is sent");
        }
        return resolved;
    }
}
