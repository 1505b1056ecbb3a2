package io.rookery.projectfile.spec;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How Rookery comes by a token for a tool server. Addresses that are left out are discovered. */
public record AuthSpec(
        Type type,
        @Nullable String clientId,
        @Nullable String clientSecret,
        @Nullable String issuer,
        @Nullable String tokenUrl,
        @Nullable String authorizationUrl,
        List<String> scopes) {

    public enum Type {
        /** OAuth's client credentials: one token for the project. */
        @JsonProperty("client")
        CLIENT,
        /** Each user connects an account of their own. */
        @JsonProperty("user")
        USER,
        /** The user's sign-in is exchanged for a token. */
        @JsonProperty("exchange")
        EXCHANGE
    }
}
