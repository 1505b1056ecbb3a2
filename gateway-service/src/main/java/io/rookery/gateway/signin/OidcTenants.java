package io.rookery.gateway.signin;

import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.OidcTenantConfigBuilder;
import io.quarkus.oidc.TenantConfigResolver;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import io.quarkus.oidc.runtime.OidcTenantConfig.TokenStateManager.Strategy;
import io.quarkus.runtime.Startup;
import io.rookery.contracts.identity.Digests;
import io.rookery.kit.outbound.OutboundProxy;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Sets quarkus-oidc up from Rookery's settings, once for bearer tokens and once for browsers, whose ID tokens have
 * another audience. It connects at first use, so the gateway starts, and keys work, while the provider is down.
 */
@Startup
@Singleton
class OidcTenants implements TenantConfigResolver {
    private static final String USE = Use.class.getName();
    private static final int CLOCK_SKEW_SECONDS = 5;

    private final Map<Use, OidcTenantConfig> tenants = new EnumMap<>(Use.class);

    enum Use {
        BEARER,
        BROWSER
    }

    OidcTenants(
            ProviderSettings settings,
            PublicAddress address,
            OutboundProxy proxy,
            @ConfigProperty(name = "rookery.internal-key") String internalKey) {
        if (settings.issuer().isEmpty()) {
            return;
        }
        String client = settings.clientId()
                .orElseThrow(() -> new IllegalArgumentException("ROOKERY_OIDC_ISSUER needs ROOKERY_OIDC_CLIENT_ID."));
        List<String> audience = audience(settings);
        if (audience.contains("any")) {
            // quarkus-oidc takes this word for leave to skip the check.
            throw new IllegalArgumentException("ROOKERY_OIDC_AUDIENCE must name Rookery, and cannot be 'any'.");
        }
        tenants.put(
                Use.BEARER, tenant("bearer", settings, proxy, client, audience).build());
        // Derived from a key that all gateways share, so a sign-in may begin at one and end at another.
        String cookieSecret = Digests.sha256Hex("sign-in state " + internalKey);
        tenants.put(
                Use.BROWSER,
                tenant("browser", settings, proxy, client, List.of(client))
                        .applicationType(ApplicationType.WEB_APP)
                        .authentication()
                        .redirectPath(address.configured().orElse("") + SignInRoutes.CALLBACK)
                        .removeRedirectParameters(false)
                        .addOpenidScope(false)
                        .scopes(scopes(settings))
                        .pkceRequired()
                        .nonceRequired()
                        .stateSecret(cookieSecret)
                        .stateCookieAge(Cookies.TIME_TO_SIGN_IN)
                        .cookiePath(SignInRoutes.PREFIX)
                        .cookieForceSecure(address.isSecure())
                        .end()
                        .tokenStateManager()
                        .strategy(Strategy.ID_TOKEN)
                        .encryptionSecret(cookieSecret)
                        .end()
                        .build());
    }

    static List<String> scopes(ProviderSettings settings) {
        return Stream.concat(Stream.of("openid"), settings.scopes().stream())
                .distinct()
                .toList();
    }

    static List<String> audience(ProviderSettings settings) {
        return settings.audience()
                .orElseGet(() -> Stream.concat(settings.clientId().stream(), settings.deviceClientId().stream())
                        .toList());
    }

    static RoutingContext choose(RoutingContext request, Use use) {
        return request.put(USE, use);
    }

    @Override
    public Uni<OidcTenantConfig> resolve(RoutingContext request, OidcRequestContext<OidcTenantConfig> context) {
        return Uni.createFrom().item(tenants.get(request.<Use>get(USE)));
    }

    private static OidcTenantConfigBuilder tenant(
            String name, ProviderSettings settings, OutboundProxy proxy, String client, List<String> audience) {
        String issuer = settings.issuer().orElseThrow();
        OidcTenantConfigBuilder tenant =
                OidcTenantConfig.authServerUrl(issuer).tenantId(name).clientId(client);
        settings.clientSecret().ifPresent(tenant::credentials);
        settings.proxy(proxy)
                .ifPresent(through -> tenant.proxy(
                        through.getHost(), through.getPort(), through.getUsername(), through.getPassword()));
        return tenant.token()
                .issuer(issuer)
                .audience(audience)
                .subjectRequired()
                .principalClaim("sub")
                .requiredClaims(requiredClaims(settings))
                .lifespanGrace(CLOCK_SKEW_SECONDS)
                .forcedJwkRefreshInterval(Duration.ofMinutes(1))
                // Introspection would skip the checks of issuer and audience.
                .allowJwtIntrospection(false)
                .allowOpaqueTokenIntrospection(false)
                .end();
    }

    private static Map<String, String> requiredClaims(ProviderSettings settings) {
        Map<String, String> claims = new HashMap<>();
        for (String pair : settings.requiredClaims().orElse(List.of())) {
            String[] parts = pair.split("=", 2);
            if (parts.length != 2 || claims.put(parts[0].strip(), parts[1].strip()) != null) {
                throw new IllegalArgumentException(
                        "ROOKERY_OIDC_REQUIRED_CLAIMS is a list of claim=value, with each claim once.");
            }
        }
        return claims;
    }
}
