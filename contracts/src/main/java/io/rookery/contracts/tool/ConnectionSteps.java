package io.rookery.contracts.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the gateway, which meets the user's browser, and the bridge, which keeps credentials, tell each other. */
public final class ConnectionSteps {
    public static final String LINK = "/auth/connect/";
    public static final String CALLBACK = "/auth/connected";
    public static final String CLIENT_DOCUMENT = "/auth/client.json";

    private ConnectionSteps() {}

    /** A browser has opened a link; {@code visitor} is who is signed in there. */
    public record Visit(String invitation, @Nullable Caller visitor) {}

    /** What the visitor is about to do, and where. */
    public record Departure(String project, String server, String user, String url) {}

    /** A browser is back from the authorization server. */
    public record Return(
            String state,
            String code,
            @Nullable String issuer,
            @Nullable Caller visitor) {}

    /** Without a {@code code}, the connection is made. With one, it is once its user has given that code. */
    public record Arrival(
            String project,
            String server,
            String user,
            @Nullable String code) {}

    /** A token for which the user's sign-in was exchanged, for the server at this address and no other. */
    public record Exchanged(String url, String token, Instant expiresAt) {
        @Override
        public String toString() {
            return "Exchanged[" + url + "]";
        }
    }

    /** How Rookery describes itself to an authorization server (RFC 7591). */
    public static ObjectNode clientMetadata(String publicUrl) {
        ObjectNode metadata = Json.object()
                .put("client_name", "Rookery")
                .put("application_type", publicUrl.startsWith("https:") ? "web" : "native")
                .put("token_endpoint_auth_method", "none");
        metadata.putArray("redirect_uris").add(publicUrl + CALLBACK);
        metadata.putArray("grant_types").add("authorization_code").add("refresh_token");
        metadata.putArray("response_types").add("code");
        return metadata;
    }
}
