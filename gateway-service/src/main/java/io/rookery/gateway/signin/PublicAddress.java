package io.rookery.gateway.signin;

import io.quarkus.runtime.Startup;
import io.rookery.contracts.identity.Origins;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Where browsers reach the gateway: the origin of {@code ROOKERY_PUBLIC_URL}, else where the request in hand did. */
@Startup
@Singleton
public class PublicAddress {
    private final Optional<String> configured;

    PublicAddress(@ConfigProperty(name = "rookery.public-url") Optional<String> configured) {
        this.configured = configured.map(url -> origin("ROOKERY_PUBLIC_URL", url.replaceFirst("(?<=[^/:])/.*", "")));
    }

    /** As a browser would write it in {@code Origin}. */
    public static String origin(String setting, String url) {
        return Origins.parse(url)
                .orElseThrow(() -> new IllegalArgumentException(
                        setting + " takes a scheme and a host, such as https://example.com, and not '" + url + "'."));
    }

    public String of(HttpServerRequest request) {
        return configured.orElseGet(() -> request.scheme() + "://" + request.getHeader("Host"));
    }

    /** The configured address, if the request was sent to another name of this gateway. */
    Optional<String> otherThan(HttpServerRequest request) {
        return configured.filter(url -> !url.endsWith("://" + request.getHeader("Host")));
    }

    Optional<String> configured() {
        return configured;
    }

    boolean isSecure() {
        return configured.filter(url -> url.startsWith("https:")).isPresent();
    }
}
