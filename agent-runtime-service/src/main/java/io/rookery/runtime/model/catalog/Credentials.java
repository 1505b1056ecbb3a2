package io.rookery.runtime.model.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.http.ProblemException;
import io.rookery.projectfile.spec.AccessKey;
import io.rookery.projectfile.spec.ProviderSpec;
import io.rookery.runtime.model.failure.AttemptFailure;
import io.rookery.runtime.model.failure.FailureCode;
import io.smallrye.mutiny.Uni;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills a provider's credentials and headers from the project's secrets, and keeps them out of messages. */
public final class Credentials {

    // No header can have these names, so the credentials can travel beside them.
    private static final String KEY = ":key";
    private static final String SERVICE_ACCOUNT = ":serviceAccount";
    private static final String ACCESS_ID = ":accessId";
    private static final String ACCESS_SECRET = ":accessSecret";
    private static final String SESSION_TOKEN = ":sessionToken";

    private static final Pattern HEADER_VALUE = Pattern.compile("[\\t\\x20-\\x7E]*");
    private static final Pattern HALF_MASKED_KEY = Pattern.compile("[\\w-]{1,40}\\*{3,}[\\w-]*");
    private static final String HIDDEN = "[hidden]";
    private static final int SHORTEST_TOKEN = 8;

    /** Fills {@code ${secret:NAME}} in each value. */
    public interface Secrets {
        Uni<Map<String, String>> fill(UUID project, Map<String, String> texts);
    }

    private Credentials() {}

    public static Uni<Endpoint> fill(Endpoint endpoint, UUID project, Secrets secrets) {
        return secrets.fill(project, textsOf(endpoint.server()))
                .onFailure(ProblemException::isRefusal)
                .transform(refusal ->
                        AttemptFailure.lasting(FailureCode.MODEL_NOT_CONFIGURED, String.valueOf(refusal.getMessage())))
                .map(filled -> with(endpoint, filled));
    }

    /** Servers quote the credentials that they refuse, whole or in part. */
    public static String hide(Endpoint endpoint, String message) {
        String hidden = message;
        for (String value : textsOf(endpoint.server()).values()) {
            hidden = hide(hide(hidden, value), value.substring(value.lastIndexOf(' ') + 1));
        }
        return HALF_MASKED_KEY.matcher(hidden).replaceAll(HIDDEN);
    }

    public static String hide(String message, String secret) {
        if (secret.length() >= SHORTEST_TOKEN) {
            return message.replace(secret, HIDDEN);
        }
        // A placeholder such as "x" must not be struck out of every word.
        return secret.isEmpty() ? message : message.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", HIDDEN);
    }

    public static boolean fitsInHeader(String value) {
        return HEADER_VALUE.matcher(value).matches();
    }

    private static Map<String, String> textsOf(ProviderSpec server) {
        Map<String, String> texts = new LinkedHashMap<>();
        texts.put(KEY, requireNonNullElse(server.apiKey(), ""));
        texts.put(SERVICE_ACCOUNT, requireNonNullElse(server.serviceAccount(), ""));
        AccessKey access = server.accessKey();
        if (access != null) {
            texts.put(SESSION_TOKEN, requireNonNullElse(access.sessionToken(), ""));
            texts.put(ACCESS_SECRET, access.secret());
            texts.put(ACCESS_ID, access.id());
        }
        texts.putAll(server.headers());
        return texts;
    }

    private static Endpoint with(Endpoint endpoint, Map<String, String> filled) {
        Map<String, String> texts = new LinkedHashMap<>(filled);
        texts.replaceAll((name, value) -> value.strip());
        String serviceAccount = take(texts, SERVICE_ACCOUNT);
        if (!texts.values().stream().allMatch(Credentials::fitsInHeader)) {
            throw AttemptFailure.lasting(
                    FailureCode.MODEL_NOT_CONFIGURED,
                    "The provider's key or one of its headers has a line break or a character outside ASCII.");
        }
        String key = take(texts, KEY);
        AccessKey access = texts.containsKey(ACCESS_ID)
                ? new AccessKey(
                        requireNonNull(texts.remove(ACCESS_ID)),
                        requireNonNull(texts.remove(ACCESS_SECRET)),
                        take(texts, SESSION_TOKEN))
                : null;
        return endpoint.at(endpoint.server().withCredentials(key, serviceAccount, access, texts));
    }

    private static @Nullable String take(Map<String, String> texts, String name) {
        String value = requireNonNull(texts.remove(name));
        return value.isEmpty() ? null : value;
    }
}
