package io.rookery.system.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import io.rookery.system.support.LoopbackServer;
import io.rookery.system.support.ToolServer;
import io.vertx.core.http.HttpServerRequest;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/**
 * An authorization server, and the guard that it puts before a tool server. It checks clients, PKCE and the resource, and
 * each code and refresh token is good once. Whoever signs in is the account in the query.
 */
final class Issuer implements AutoCloseable {
    static final String SECRET = "s3cret: of the client";

    private final LoopbackServer server = new LoopbackServer(this::serve);
    private final Map<String, Map<String, String>> codes = new ConcurrentHashMap<>();
    private final Map<String, String> accessTokens = new ConcurrentHashMap<>();
    private final Map<String, String> refreshTokens = new ConcurrentHashMap<>();

    /** The type of each grant that was asked for, and "register" for each registration. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    final ToolServer shop = new ToolServer()
            .tool(
                    "whoami",
                    call -> accountOf(call.headers().get("Authorization")) + " "
                            + call.headers().get("Authorization"))
            .behind(this::turnsAway);

    String url() {
        return server.url() + "/tenant";
    }

    void expireAccessTokens() {
        accessTokens.clear();
    }

    void revokeAll() {
        accessTokens.clear();
        refreshTokens.clear();
    }

    @Override
    public void close() {
        shop.close();
        server.close();
    }

    private String accountOf(String authorization) {
        return accessTokens.get(String.valueOf(authorization).replace("Bearer ", ""));
    }

    private boolean turnsAway(HttpServerRequest request) {
        if (request.path().equals("/about")) {
            send(request, 200, Map.of("resource", shop.url(), "authorization_servers", List.of(url())));
        } else if (accountOf(request.getHeader("Authorization")) == null) {
            request.response()
                    .putHeader(
                            "WWW-Authenticate",
                            "Bearer scope=\"orders\", resource_metadata=\""
                                    + shop.url().replace("/mcp", "/about") + "\"");
            send(request, 401, Map.of());
        }
        return request.response().ended();
    }

    private void serve(HttpServerRequest request, String body) {
        switch (request.path()) {
            case "/.well-known/oauth-authorization-server/tenant" ->
                send(
                        request,
                        200,
                        Map.of(
                                "issuer",
                                url(),
                                "authorization_endpoint",
                                url() + "/authorize",
                                "token_endpoint",
                                url() + "/token",
                                "registration_endpoint",
                                url() + "/register",
                                "code_challenge_methods_supported",
                                List.of("S256"),
                                "authorization_response_iss_parameter_supported",
                                true));
            case "/tenant/register" -> {
                requests.add("register");
                send(
                        request,
                        201,
                        Map.of(
                                "client_id",
                                Json.read(body, JsonNode.class)
                                        .requiredAt("/redirect_uris/0")
                                        .asText()));
            }
            case "/tenant/authorize" -> authorize(request, fieldsOf(request.query()));
            case "/tenant/token" -> grant(request, fieldsOf(body));
            default -> send(request, 404, Map.of());
        }
    }

    private void authorize(HttpServerRequest request, Map<String, String> query) {
        assertThat(query)
                .containsEntry("scope", "orders")
                .containsEntry("resource", shop.url())
                .containsEntry("redirect_uri", query.get("client_id"));
        String code = UUID.randomUUID().toString();
        codes.put(code, query);
        request.response()
                .setStatusCode(302)
                .putHeader(
                        "Location",
                        "%s?code=%s&state=%s&iss=%s"
                                .formatted(query.get("redirect_uri"), code, query.get("state"), url()))
                .end();
    }

    private void grant(HttpServerRequest request, Map<String, String> form) {
        requests.add(form.get("grant_type"));
        assertThat(form).containsEntry("resource", shop.url());
        String basic = "Basic "
                + Base64.getEncoder().encodeToString(("rookery:" + URLEncoder.encode(SECRET, UTF_8)).getBytes(UTF_8));
        String account = switch (form.get("grant_type")) {
            case "client_credentials" -> basic.equals(request.getHeader("Authorization")) ? "project" : null;
            case "refresh_token" -> refreshTokens.remove(form.get("refresh_token"));
            default ->
                Optional.ofNullable(codes.remove(form.get("code")))
                        .filter(asked -> HexFormat.of()
                                .formatHex(Base64.getUrlDecoder().decode(asked.get("code_challenge")))
                                .equals(Digests.sha256Hex(form.get("code_verifier"))))
                        .map(asked -> asked.get("account"))
                        .orElse(null);
        };
        if (account == null) {
            send(request, 400, Map.of("error", "invalid_grant"));
            return;
        }
        String serial = UUID.randomUUID().toString();
        accessTokens.put("access-" + serial, account);
        refreshTokens.put("refresh-" + serial, account);
        send(
                request,
                200,
                Map.of("access_token", "access-" + serial, "refresh_token", "refresh-" + serial, "expires_in", 3600));
    }

    private static Map<String, String> fieldsOf(String encoded) {
        return new QueryStringDecoder(encoded, false)
                .parameters().entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, field -> field.getValue().get(0)));
    }

    private static void send(HttpServerRequest request, int status, Object body) {
        request.response()
                .setStatusCode(status)
                .putHeader("Content-Type", "application/json")
                .end(Json.write(body));
    }
}
