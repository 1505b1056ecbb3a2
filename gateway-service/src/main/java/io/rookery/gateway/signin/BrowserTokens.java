package io.rookery.gateway.signin;

import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.identity.Digests;
import io.rookery.kit.crypto.Sealer;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.HexFormat;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * The provider's token of a browser's sign-in, kept only where sign-ins are exchanged. It lies sealed in a cookie of its
 * own, so Rookery can use it only while its user is there, and it opens for that one session.
 */
@Singleton
class BrowserTokens {
    private final ProviderSettings settings;
    private final Cookies cookies;
    private final Sessions sessions;
    private final TokenService provider;
    private final Sealer sealer;

    /** An access token serves where the provider gives no refresh token. */
    record Kept(String token, boolean refreshes) {}

    BrowserTokens(
            ProviderSettings settings,
            Cookies cookies,
            Sessions sessions,
            TokenService provider,
            @ConfigProperty(name = "rookery.internal-key") String internalKey) {
        this.settings = settings;
        this.cookies = cookies;
        this.sessions = sessions;
        this.provider = provider;
        this.sealer = new Sealer(HexFormat.of().parseHex(Digests.sha256Hex("browser tokens " + internalKey)));
    }

    void keep(HttpServerRequest request, String session, Kept tokens) {
        if (settings.exchange().isPresent()) {
            cookies.setTokens(request, sealer.sealJson(session, tokens), sessions.life());
        }
    }

    /** Fails for a session that began before sign-ins were exchanged. */
    Uni<String> accessToken(HttpServerRequest request, String session) {
        return Uni.createFrom()
                .item(() -> cookies.tokens(request)
                        .flatMap(cookie -> sealer.openJson(session, cookie, Kept.class))
                        .orElseThrow(() ->
                                new IllegalStateException("the browser has no token; its user must sign in again")))
                .chain(kept -> !kept.refreshes()
                        ? Uni.createFrom().item(kept.token())
                        : provider.refresh(kept.token())
                                .invoke(tokens -> keep(
                                        request,
                                        session,
                                        new Kept(requireNonNullElse(tokens.refresh(), kept.token()), true)))
                                .map(TokenService.Tokens::access));
    }
}
