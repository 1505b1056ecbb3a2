package io.rookery.gateway.door;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.identity.Caller;
import io.rookery.gateway.door.Credential.Source;
import io.rookery.gateway.signin.Cookies;
import io.rookery.gateway.signin.ProviderSettings;
import io.rookery.gateway.signin.PublicAddress;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.Optional;

/** Finds the credential in a request. */
@Singleton
class Credentials {
    private static final String BEARER = "Bearer ";
    private static final String BASIC = "Basic ";
    private static final String CHAT_COOKIE = "auth_token";
    private static final String KEY_PREFIX = "rk_";

    private final Cookies cookies;
    private final ProviderSettings provider;
    private final PublicAddress address;

    Credentials(Cookies cookies, ProviderSettings provider, PublicAddress address) {
        this.cookies = cookies;
        this.provider = provider;
        this.address = address;
    }

    Optional<Credential> of(HttpServerRequest request, Area area) {
        String header = requireNonNullElse(request.getHeader("Authorization"), "");
        return after(BEARER, header)
                .map(secret -> new Credential(Source.HEADER, secret))
                .or(() -> after(BASIC, header).flatMap(Credentials::decode).flatMap(pair -> basic(pair, area)))
                .or(() -> area.isChat() ? chatCookie(request) : Optional.empty())
                .or(() -> area == Area.WIDGET ? publicKey(request) : Optional.empty())
                .or(() -> cookies.session(request).map(secret -> new Credential(Source.SESSION_COOKIE, secret)))
                .filter(found -> !found.secret().isEmpty());
    }

    String challenge(RoutingContext request, Area area) {
        String challenge = (area == Area.DESCRIPTION ? BASIC : BEARER) + "realm=\"Rookery\"";
        String metadata = "/.well-known/oauth-protected-resource" + request.normalizedPath();
        // The area's pattern also keeps quotes out of the header.
        return area == Area.MCP
                        && provider.issuer().isPresent()
                        && Area.of(HttpMethod.GET, metadata) == Area.RESOURCE_METADATA
                ? challenge + ", resource_metadata=\"" + address.of(request.request()) + metadata + "\""
                : challenge;
    }

    private static Optional<Credential> basic(String pair, Area area) {
        String password = pair.substring(pair.indexOf(':') + 1);
        if (pair.startsWith(Caller.ADMINISTRATOR.id() + ":") && !password.startsWith(KEY_PREFIX)) {
            return Optional.of(new Credential(Source.PASSWORD, password));
        }
        // A browser repeats a password of its own accord, so a key given as one opens nothing that holds data or acts.
        return area == Area.DESCRIPTION ? Optional.of(new Credential(Source.HEADER, password)) : Optional.empty();
    }

    /** It is no secret, so it may stand in an address, which spares a page of another origin the preflight. */
    private static Optional<Credential> publicKey(HttpServerRequest request) {
        return WidgetDoor.keyInQuery(request).map(key -> new Credential(Source.HEADER, key));
    }

    private static Optional<Credential> chatCookie(HttpServerRequest request) {
        return Optional.ofNullable(request.getCookie(CHAT_COOKIE))
                .map(Cookie::getValue)
                .map(secret -> new Credential(Source.CHAT_COOKIE, secret));
    }

    private static Optional<String> after(String scheme, String header) {
        return header.regionMatches(true, 0, scheme, 0, scheme.length())
                ? Optional.of(header.substring(scheme.length()).strip())
                : Optional.empty();
    }

    private static Optional<String> decode(String encoded) {
        try {
            return Optional.of(new String(Base64.getDecoder().decode(encoded), UTF_8));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
