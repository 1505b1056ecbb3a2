package io.rookery.bridge.oauth;

import org.jspecify.annotations.Nullable;

/** Who Rookery is toward an authorization server. */
public record Client(String id, @Nullable String secret) {
    @Override
    public String toString() {
        return "Client[" + id + "]";
    }
}
