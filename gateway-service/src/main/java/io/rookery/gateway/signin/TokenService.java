package io.rookery.gateway.signin;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.kit.config.RefreshingCache;
import io.rookery.kit.http.Forms;
import io.rookery.kit.outbound.OutboundProxy;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.client.WebClientOptions;
import io.vertx.mutiny.core.Vertx;
import io.vertx.mutiny.core.buffer.Buffer;
import io.vertx.mutiny.ext.web.client.WebClient;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The identity provider's token endpoint, for the grants that Rookery asks for as its client. */
@ApplicationScoped
class TokenService {
    private static final String ACCESS_TOKEN = "urn:ietf:params:oauth:token-type:access_token";
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final ProviderSettings settings;
    private final WebClient http;
    private final RefreshingCache<String, String> endpoints;

    record Tokens(
            @JsonProperty("access_token") String access,
            @JsonProperty("refresh_token") @Nullable String refresh,
            @JsonProperty("expires_in") @Nullable Integer seconds) {}

    TokenService(ProviderSettings settings, Vertx vertx, OutboundProxy proxy) {
        this.settings = settings;
        WebClientOptions options = new WebClientOptions().setFollowRedirects(false);
        settings.proxy(proxy).ifPresent(options::setProxyOptions);
        this.http = WebClient.create(vertx, options);
        this.endpoints = new RefreshingCache<>(
                1,
                Duration.ofHours(1),
                issuer -> http.getAbs(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration")
                        .timeout(PATIENCE.toMillis())
                        .send()
                        .map(reply -> Json.read(reply.bodyAsString(), JsonNode.class)
                                .required("token_endpoint")
                                .asText()));
    }

    /** RFC 8693. */
    Uni<Tokens> exchange(String accessToken, String audience) {
        return ask(Map.of(
                "grant_type", "urn:ietf:params:oauth:grant-type:token-exchange",
                "subject_token", accessToken,
                "subject_token_type", ACCESS_TOKEN,
                "requested_token_type", ACCESS_TOKEN,
                "audience", audience));
    }

    Uni<Tokens> refresh(String refreshToken) {
        return ask(Map.of("grant_type", "refresh_token", "refresh_token", refreshToken));
    }

    private Uni<Tokens> ask(Map<String, String> grant) {
        return endpoints
                .get(settings.issuer().orElseThrow())
                .chain(url -> http.postAbs(url)
                        .timeout(PATIENCE.toMillis())
                        .putHeader("Content-Type", Forms.MEDIA_TYPE)
                        .putHeader(
                                "Authorization",
                                Forms.basic(
                                        settings.clientId().orElseThrow(),
                                        settings.clientSecret().orElseThrow()))
                        .sendBuffer(Buffer.buffer(Forms.encode(grant))))
                .map(reply -> {
                    JsonNode answer =
                            Json.tryRead(String.valueOf(reply.bodyAsString())).orElseGet(Json::object);
                    if (!answer.path("access_token").isTextual()) {
                        throw new IllegalStateException("HTTP " + reply.statusCode() + " "
                                + answer.path("error").asText());
                    }
                    return Json.MAPPER.convertValue(answer, Tokens.class);
                });
    }
}
