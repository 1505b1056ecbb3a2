package io.rookery.system.signin;

import io.rookery.contracts.json.Json;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.OAuth2Config;
import no.nav.security.mock.oauth2.http.OAuth2HttpRequest;
import no.nav.security.mock.oauth2.http.OAuth2HttpResponse;
import no.nav.security.mock.oauth2.http.Route;
import okhttp3.Headers;

/** mock-oauth2-server, with the device flow that it lacks played from a script. */
final class MockProvider implements AutoCloseable {
    static final String CLIENT = "rookery";
    static final String DEVICE_CLIENT = "rookery-cli";
    static final String USER_CODE = "WDJB-MJHT";

    private static final String REALM = "company";

    /** What the command line is told, in turn, when it asks for tokens. */
    final Queue<Map<String, String>> deviceAnswers = new ConcurrentLinkedQueue<>();
    /** The forms that the command line has sent. */
    final List<Map<String, String>> deviceRequests = new CopyOnWriteArrayList<>();

    private final MockOAuth2Server server = new MockOAuth2Server(new OAuth2Config(true), new DeviceRoutes());

    MockProvider() {
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    String issuer() {
        return server.issuerUrl(REALM).toString();
    }

    String token(String subject, Map<String, ?> claims) {
        return token(subject, CLIENT, claims, Duration.ofHours(1));
    }

    /** It has the claim that the instance requires, unless {@code claims} says otherwise. */
    String token(String subject, String audience, Map<String, ?> claims, Duration life) {
        Map<String, Object> all = new HashMap<>(Map.of("hd", "example.com"));
        all.putAll(claims);
        return server.issueToken(REALM, subject, audience, all, life.toSeconds())
                .serialize();
    }

    /** Signed with the key of another realm, though it claims to be from this one. */
    String tokenOfAnotherKey(String subject) {
        return server.issueToken("other", subject, CLIENT, Map.of("iss", issuer(), "hd", "example.com"))
                .serialize();
    }

    /** For its sign-in page. */
    static Map<String, String> form(String subject, Map<String, ?> claims) {
        Map<String, Object> all = new HashMap<>(Map.of("hd", "example.com"));
        all.putAll(claims);
        return Map.of("username", subject, "claims", Json.write(all));
    }

    @Override
    public void close() {
        server.shutdown();
    }

    private final class DeviceRoutes implements Route {
        @Override
        public boolean match(OAuth2HttpRequest request) {
            return isDiscovery(request)
                    || DEVICE_CLIENT.equals(request.getFormParameters().get("client_id"));
        }

        @Override
        public OAuth2HttpResponse invoke(OAuth2HttpRequest request) {
            if (isDiscovery(request)) {
                return json(
                        200,
                        withLists(Map.of(
                                "issuer", issuer(),
                                "authorization_endpoint", issuer() + "/authorize",
                                "token_endpoint", issuer() + "/token",
                                "jwks_uri", issuer() + "/jwks",
                                "end_session_endpoint", issuer() + "/endsession",
                                "revocation_endpoint", issuer() + "/revoke",
                                "device_authorization_endpoint", issuer() + "/device")));
            }
            deviceRequests.add(request.getFormParameters().getMap());
            String path = request.getUrl().encodedPath();
            if (path.endsWith("/device")) {
                return json(
                        200,
                        Map.of(
                                "device_code",
                                "the-device",
                                "user_code",
                                USER_CODE,
                                "verification_uri",
                                issuer() + "/approve",
                                "expires_in",
                                600,
                                "interval",
                                1));
            }
            Map<String, String> answer = path.endsWith("/token") ? deviceAnswers.remove() : Map.of();
            return json(answer.containsKey("error") ? 400 : 200, answer);
        }

        private static Map<String, Object> withLists(Map<String, String> addresses) {
            Map<String, Object> document = new HashMap<>(addresses);
            document.put("response_types_supported", List.of("code"));
            document.put("subject_types_supported", List.of("public"));
            document.put("id_token_signing_alg_values_supported", List.of("RS256"));
            document.put("code_challenge_methods_supported", List.of("S256"));
            return document;
        }

        private static boolean isDiscovery(OAuth2HttpRequest request) {
            return request.getUrl().encodedPath().endsWith("/openid-configuration");
        }

        private static OAuth2HttpResponse json(int status, Object body) {
            return new OAuth2HttpResponse(
                    Headers.of("Content-Type", "application/json"), status, Json.write(body), null);
        }
    }
}
