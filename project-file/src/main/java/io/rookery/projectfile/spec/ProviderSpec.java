package io.rookery.projectfile.spec;

import static java.util.Objects.requireNonNullElse;

import io.rookery.projectfile.provider.Regions;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model server of the project's own. Its credentials and {@code headers} may refer to secrets.
 *
 * @param baseUrl left out, the address of the {@code region}
 * @param cloudProject the Google Cloud project that is billed; left out, the service account's own
 * @param serviceAccount the JSON key of a Google service account
 * @param timeoutSeconds how long the server may stay silent, before its first chunk or between two
 * @param retries further attempts after a failure that may pass, before the next fallback model is tried
 * @param replayReasoning whether {@code reasoning_content} is sent back, which some OpenAI-compatible servers demand
 *     and others refuse
 * @param prices by model
 */
public record ProviderSpec(
        Protocol protocol,
        String baseUrl,
        @Nullable String region,
        @Nullable String cloudProject,
        @Nullable String apiKey,
        @Nullable String serviceAccount,
        @Nullable AccessKey accessKey,
        Map<String, String> headers,
        Integer timeoutSeconds,
        Integer retries,
        Boolean replayReasoning,
        Map<String, Price> prices,
        ProviderLimits limits) {
    public static final int DEFAULT_TIMEOUT_SECONDS = 120;
    public static final int DEFAULT_RETRIES = 3;

    public ProviderSpec {
        if (baseUrl == null && region != null) {
            baseUrl = Regions.baseUrl(protocol, region);
        }
        timeoutSeconds = requireNonNullElse(timeoutSeconds, DEFAULT_TIMEOUT_SECONDS);
        retries = requireNonNullElse(retries, DEFAULT_RETRIES);
        replayReasoning = requireNonNullElse(replayReasoning, true);
        limits = requireNonNullElse(limits, ProviderLimits.NONE);
    }

    public ProviderSpec withCredentials(
            @Nullable String apiKey,
            @Nullable String serviceAccount,
            @Nullable AccessKey accessKey,
            Map<String, String> headers) {
        return new ProviderSpec(
                protocol,
                baseUrl,
                region,
                cloudProject,
                apiKey,
                serviceAccount,
                accessKey,
                headers,
                timeoutSeconds,
                retries,
                replayReasoning,
                prices,
                limits);
    }

    /** Per million tokens. Cache reads and writes cost as much as fresh input unless they are given. */
    public record Price(
            BigDecimal input,
            BigDecimal output,
            @Nullable BigDecimal cached,
            @Nullable BigDecimal cacheWrite) {}
}
