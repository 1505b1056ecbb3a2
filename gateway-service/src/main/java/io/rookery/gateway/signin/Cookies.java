package io.rookery.gateway.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;

/** A browser's cookies: its session, its provider's tokens if those are exchanged, and where to return to after signing in. */
@Singleton
public class Cookies {
    static final Duration TIME_TO_SIGN_IN = Duration.ofMinutes(15);

    private static final String SESSION = "rookery_session";
    private static final String TOKENS = "rookery_tokens";
    private static final String RETURN = "rookery_return";

    private final PublicAddress address;

    Cookies(PublicAddress address) {
        this.address = address;
    }

    public Optional<String> session(HttpServerRequest request) {
        return read(request, SESSION);
    }

    void setSession(HttpServerRequest request, String secret, Duration life) {
        write(request, SESSION, secret, life);
    }

    void clearSession(HttpServerRequest request) {
        write(request, SESSION, "", Duration.ZERO);
        tokens(request).ifPresent(kept -> write(request, TOKENS, "", Duration.ZERO));
    }

    Optional<String> tokens(HttpServerRequest request) {
        return read(request, TOKENS);
    }

    void setTokens(HttpServerRequest request, String sealed, Duration life) {
        write(request, TOKENS, sealed, life);
    }

    void setReturn(HttpServerRequest request, String path) {
        write(request, RETURN, HexFormat.of().formatHex(path.getBytes(UTF_8)), TIME_TO_SIGN_IN);
    }

    String takeReturn(HttpServerRequest request) {
        Optional<String> path = read(request, RETURN)
                .filter(value -> value.length() % 2 == 0 && value.chars().allMatch(HexFormat::isHexDigit))
                .map(value -> new String(HexFormat.of().parseHex(value), UTF_8));
        write(request, RETURN, "", Duration.ZERO);
        return ReturnPath.of(path.orElse(null));
    }

    private Optional<String> read(HttpServerRequest request, String name) {
        return Optional.ofNullable(request.getCookie(fullName(request, name)))
                .map(Cookie::getValue)
                .filter(value -> !value.isEmpty());
    }

    // Lax and not Strict, or a browser would withhold the cookie on its way back from the provider.
    private void write(HttpServerRequest request, String name, String value, Duration life) {
        request.response()
                .addCookie(Cookie.cookie(fullName(request, name), value)
                        .setPath("/")
                        .setMaxAge(life.toSeconds())
                        .setHttpOnly(true)
                        .setSameSite(CookieSameSite.LAX)
                        .setSecure(isSecure(request)));
    }

    // Browsers let no neighbouring host set a cookie with this prefix.
    private String fullName(HttpServerRequest request, String name) {
        return isSecure(request) ? "__Host-" + name : name;
    }

    private boolean isSecure(HttpServerRequest request) {
        return address.isSecure() || request.isSSL();
    }
}
