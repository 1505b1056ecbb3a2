package io.rookery.bridge.oauth;

import static java.util.Objects.requireNonNull;

import io.rookery.projectfile.spec.AuthSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the server that gives tokens for a tool server.
 *
 * @param resource the name of the tool server toward it (RFC 8707)
 * @param takesDocuments whether a client's id may be the address of its description
 * @param namesItself whether it promises {@code iss} in its redirects (RFC 9207)
 * @param secretInForm whether it takes no HTTP Basic
 */
public record AuthorizationServer(
        @Nullable String issuer,
        String tokenUrl,
        @Nullable String authorizationUrl,
        @Nullable String registrationUrl,
        @Nullable String resource,
        List<String> scopes,
        boolean takesPkce,
        boolean takesDocuments,
        boolean namesItself,
        boolean secretInForm) {

    /** Of one whose addresses the project gives. It may be older than resource indicators, and refuse them. */
    static AuthorizationServer given(AuthSpec settings) {
        return new AuthorizationServer(
                settings.issuer(),
                requireNonNull(settings.tokenUrl()),
                settings.authorizationUrl(),
                null,
                null,
                settings.scopes(),
                true,
                false,
                false,
                false);
    }

    public TokenEndpoint endpointFor(Client client) {
        return new TokenEndpoint(tokenUrl, client, secretInForm, resource);
    }
}
