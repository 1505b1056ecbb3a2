package io.rookery.bridge.oauth;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Tokens, with where they came from: a refresh token goes back there and nowhere else.
 *
 * @param usableUntil a little before the access token expires; null if nothing was said
 */
public record Grant(
        String accessToken,
        @Nullable Instant usableUntil,
        @Nullable String refreshToken,
        @Nullable TokenEndpoint source) {
    /** {@code rejected} is an access token that the tool server has just refused. */
    public boolean isUsable(@Nullable String rejected) {
        return !accessToken.equals(rejected)
                && (usableUntil == null || Instant.now().isBefore(usableUntil));
    }

    @Override
    public String toString() {
        return "Grant";
    }
}
