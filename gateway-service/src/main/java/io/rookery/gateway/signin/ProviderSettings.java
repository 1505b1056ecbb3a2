package io.rookery.gateway.signin;

import io.rookery.kit.outbound.OutboundProxy;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.vertx.core.net.ProxyOptions;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The {@code ROOKERY_OIDC_*} settings. Without an issuer there is no identity provider. */
@ConfigMapping(prefix = "rookery.oidc")
public interface ProviderSettings {
    Optional<String> issuer();

    Optional<String> clientId();

    Optional<String> clientSecret();

    /** A public client for {@code ./rookery login}. Left out, the client of the browsers. */
    Optional<String> deviceClientId();

    /** A bearer token must be meant for one of these. Left out, for one of the two clients. */
    Optional<List<String>> audience();

    @WithDefault("openid,profile,email")
    List<String> scopes();

    @WithDefault("groups")
    List<String> groupClaims();

    Optional<Set<String>> adminGroups();

    /** The tool servers for which a sign-in may be exchanged, each as {@code audience=url}. */
    Optional<List<String>> exchange();

    /** Each as {@code claim=value}. */
    Optional<List<String>> requiredClaims();

    /** The issuer's host decides for all of the provider's endpoints. */
    default Optional<ProxyOptions> proxy(OutboundProxy outbound) {
        return issuer().map(url -> URI.create(url).getHost()).flatMap(outbound::to);
    }
}
