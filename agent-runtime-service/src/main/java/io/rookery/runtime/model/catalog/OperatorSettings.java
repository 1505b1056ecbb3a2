package io.rookery.runtime.model.catalog;

import io.rookery.projectfile.provider.OperatorProvider;
import io.rookery.projectfile.provider.OperatorProviders;
import io.rookery.projectfile.provider.Regions;
import io.rookery.projectfile.spec.Protocol;
import io.rookery.projectfile.spec.ProviderLimits;
import io.rookery.projectfile.spec.ProviderSpec;
import io.rookery.runtime.model.failure.AttemptFailure;
import io.rookery.runtime.model.failure.FailureCode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What the operator has set up in the environment. */
public final class OperatorSettings {
    static final String DEFAULT_MODEL = "ROOKERY_DEFAULT_MODEL";

    private final Environment environment;
    private final OperatorClouds clouds;
    private final List<OperatorProvider> providersSet;

    public OperatorSettings(Map<String, String> variables) {
        environment = new Environment(variables);
        providersSet = OperatorProviders.all().stream().filter(this::isSet).toList();
        clouds = new OperatorClouds(environment, providersSet);
    }

    List<OperatorProvider> providersSet() {
        return providersSet;
    }

    /** Only a provider's name if that provider has no default model, which a call then reports. */
    String defaultModel() {
        return environment
                .get(DEFAULT_MODEL)
                .map(name -> OperatorProviders.named(name)
                        .map(OperatorSettings::defaultOf)
                        .orElse(name))
                .or(() -> providersSet.stream().findFirst().map(OperatorSettings::defaultOf))
                .orElse(OperatorProviders.DEMO);
    }

    /** The key and the URL both come from the operator, so no project can send the one anywhere but to the other. */
    ProviderSpec server(OperatorProvider provider, Map<String, ProviderSpec.Price> prices) {
        Protocol protocol = provider.protocol();
        String region = protocol.isRegional() ? clouds.region(provider) : null;
        String url = environment
                .first(provider.urlVariables())
                .map(given -> withApiPath(given, provider))
                .orElse(region == null ? provider.baseUrl() : Regions.baseUrl(protocol, region));
        if (url == null) {
            throw unset(provider, provider.urlVariables().get(0));
        }
        if (!provider.selfHosted() && !providersSet.contains(provider)) {
            throw unset(provider, provider.keyVariables().get(0));
        }
        boolean vertex = protocol == Protocol.VERTEX;
        String key = vertex ? null : environment.first(provider.keyVariables()).orElse(null);
        return new ProviderSpec(
                protocol,
                url,
                region,
                vertex ? clouds.googleProject() : null,
                key,
                vertex ? clouds.serviceAccount(provider) : null,
                protocol == Protocol.BEDROCK && key == null ? clouds.accessKey(provider) : null,
                Map.of(),
                ProviderSpec.DEFAULT_TIMEOUT_SECONDS,
                ProviderSpec.DEFAULT_RETRIES,
                true,
                prices,
                new ProviderLimits(
                        limit(provider, "REQUESTS").map(Math::toIntExact).orElse(null),
                        limit(provider, "TOKENS").orElse(null)));
    }

    private boolean isSet(OperatorProvider provider) {
        return provider.protocol().isRegional()
                ? environment.get(provider.regionVariable()).isPresent()
                : environment
                        .first(provider.keyVariables())
                        .or(() -> environment.first(provider.urlVariables()))
                        .isPresent();
    }

    private Optional<Long> limit(OperatorProvider provider, String of) {
        String variable =
                "ROOKERY_" + provider.name().toUpperCase(Locale.ROOT).replace('-', '_') + "_" + of + "_PER_MINUTE";
        return environment.get(variable).map(value -> {
            if (!value.matches("[1-9]\\d{0,8}")) {
                throw AttemptFailure.lasting(
                        FailureCode.MODEL_NOT_CONFIGURED,
                        "The operator's " + variable + " must be a whole number from 1 to 999999999.");
            }
            return Long.valueOf(value);
        });
    }

    static String defaultOf(OperatorProvider provider) {
        return provider.defaultModel() == null ? provider.name() : provider.name() + "/" + provider.defaultModel();
    }

    private static String withApiPath(String url, OperatorProvider provider) {
        return url.matches("https?://[^/?]+/?") ? url.replaceFirst("/$", "") + provider.apiPath() : url;
    }

    static AttemptFailure unset(OperatorProvider provider, String variables) {
        return AttemptFailure.lasting(
                FailureCode.MODEL_NOT_CONFIGURED,
                "The operator has not set %s. Set it, or declare %s under providers in the project file."
                        .formatted(variables, provider.name()));
    }
}
