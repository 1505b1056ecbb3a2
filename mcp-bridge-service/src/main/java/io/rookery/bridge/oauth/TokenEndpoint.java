package io.rookery.bridge.oauth;

import org.jspecify.annotations.Nullable;

/** Where tokens are asked for, by whom and for what. */
public record TokenEndpoint(
        String url,
        Client client,
        boolean secretInForm,
        @Nullable String resource) {
    public TokenEndpoint withSecret(@Nullable String secret) {
        return new TokenEndpoint(url, new Client(client.id(), secret), secretInForm, resource);
    }
}
