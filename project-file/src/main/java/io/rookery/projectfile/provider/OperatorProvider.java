package io.rookery.projectfile.provider;

import io.rookery.projectfile.spec.Protocol;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A provider that the operator sets up in the environment.
 *
 * @param names the prefix of its models, then other spellings of it
 * @param baseUrl null when each account or region has its own
 * @param apiPath added to a URL from the environment that has no path
 * @param keyVariables the first that is set counts, as with {@code urlVariables}
 * @param defaultModel null when the name is the operator's to choose
 */
public record OperatorProvider(
        List<String> names,
        Protocol protocol,
        @Nullable String baseUrl,
        String apiPath,
        List<String> keyVariables,
        List<String> urlVariables,
        @Nullable String defaultModel,
        Set<Quirk> quirks) {

    public String name() {
        return names.get(0);
    }

    /**
     * For a cloud, which is off until this is set: the usual variables for its credentials are often there for another
     * purpose, and every project could spend on them.
     */
    public String regionVariable() {
        return name().toUpperCase(Locale.ROOT) + "_REGION";
    }

    /** Whether it is a server that people run themselves, which needs no key. */
    public boolean selfHosted() {
        return baseUrl != null && baseUrl.startsWith("http://");
    }
}
