package io.rookery.bridge.oauth;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.bridge.remote.Addresses;
import io.rookery.bridge.remote.Exchanges;
import io.rookery.bridge.remote.Memo;
import io.rookery.bridge.remote.Rpc;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.contracts.json.Json;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a tool server's authorization server as MCP describes: by RFC 9728, and then RFC 8414 or OpenID's discovery. */
@Singleton
public class Discovery {
    private static final String RESOURCE = "/.well-known/oauth-protected-resource";
    private static final String OAUTH = "/.well-known/oauth-authorization-server";
    private static final String OPENID = "/.well-known/openid-configuration";

    private final Exchanges exchanges;
    private final Memo<Authority, AuthorizationServer> known = new Memo<>(Duration.ofMinutes(5));

    Discovery(Exchanges exchanges) {
        this.exchanges = exchanges;
    }

    public Uni<AuthorizationServer> of(Authority authority) {
        if (authority.settings().tokenUrl() != null) {
            return Uni.createFrom().item(AuthorizationServer.given(authority.settings()));
        }
        return known.get(
                authority,
                () -> challengeOf(authority.url())
                        .chain(challenge -> firstOf(
                                        resourceAddresses(authority.url(), challenge),
                                        document -> describes(document, authority.url()))
                                .chain(resource -> serverOf(authority, challenge, resource)))
                        .onFailure()
                        .transform(failure -> ServerFailure.of(failure).as(ServerFailure.Kind.NOT_RUN)));
    }

    /** What the tool server says to a request without a token. */
    private Uni<String> challengeOf(String url) {
        RequestOptions ping = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setAbsoluteURI(url)
                .putHeader("Accept", "application/json, text/event-stream")
                .putHeader("Content-Type", "application/json");
        return exchanges
                .fetch(ping, Json.write(Rpc.request("1", "ping", Json.object())))
                .map(reply -> String.join(", ", reply.headers().getAll("WWW-Authenticate")));
    }

    private Uni<AuthorizationServer> serverOf(Authority authority, String challenge, JsonNode resource) {
        // Before there was resource metadata, a server was its own issuer.
        String issuer = requireNonNullElse(
                authority.settings().issuer(),
                resource.at("/authorization_servers/0").asText(Addresses.originOf(authority.url())));
        String origin = Addresses.originOf(checked(authority, issuer));
        String path = Addresses.pathOf(issuer);
        List<String> scopes = Stream.of(
                        authority.settings().scopes(),
                        parameterOf(challenge, "scope")
                                .map(named -> List.of(named.split(" ")))
                                .orElse(List.of()),
                        textsOf(resource.path("scopes_supported")))
                .filter(candidate -> !candidate.isEmpty())
                .findFirst()
                .orElse(List.of());
        return firstOf(
                        Stream.of(origin + OAUTH + path, origin + OPENID + path, origin + path + OPENID)
                                .distinct()
                                .toList(),
                        document ->
                                withoutSlash(document.path("issuer").asText()).equals(withoutSlash(issuer)))
                .map(metadata ->
                        read(authority, metadata, resource.path("resource").asText(authority.url()), scopes));
    }

    private static AuthorizationServer read(
            Authority authority, JsonNode metadata, String resource, List<String> scopes) {
        if (metadata.isEmpty()) {
            throw ServerFailure.notRun(
                    "no description of its authorization server was found; give the addresses under auth");
        }
        Function<String, Optional<String>> address =
                name -> Optional.ofNullable(metadata.path(name).textValue()).map(url -> checked(authority, url));
        List<String> methods = textsOf(metadata.path("token_endpoint_auth_methods_supported"));
        return new AuthorizationServer(
                metadata.path("issuer").asText(),
                checked(authority, metadata.path("token_endpoint").asText()),
                address.apply("authorization_endpoint").orElse(null),
                address.apply("registration_endpoint").orElse(null),
                resource,
                scopes,
                textsOf(metadata.path("code_challenge_methods_supported")).contains("S256"),
                metadata.path("client_id_metadata_document_supported").booleanValue(),
                metadata.path("authorization_response_iss_parameter_supported").booleanValue(),
                methods.contains("client_secret_post") && !methods.contains("client_secret_basic"));
    }

    /** An empty object if none of the addresses has one that fits. */
    private Uni<JsonNode> firstOf(List<String> addresses, Predicate<JsonNode> fits) {
        if (addresses.isEmpty()) {
            return Uni.createFrom().item(Json.object());
        }
        return exchanges
                .fetch(
                        new RequestOptions().setAbsoluteURI(addresses.get(0)).putHeader("Accept", "application/json"),
                        "")
                .onFailure(ServerFailure.class)
                .transform(failure -> ServerFailure.notRun("of its authorization server: " + failure.getMessage()))
                .chain(reply -> reply.succeeded() && fits.test(reply.json())
                        ? Uni.createFrom().item(reply.json())
                        : firstOf(addresses.subList(1, addresses.size()), fits));
    }

    private static List<String> resourceAddresses(String url, String challenge) {
        String root = Addresses.originOf(url) + RESOURCE;
        return Stream.concat(
                        parameterOf(challenge, "resource_metadata").filter(Addresses::isWeb).stream(),
                        Stream.of(root + Addresses.pathOf(url), root))
                .distinct()
                .toList();
    }

    /** A server that could name another as the resource would be handed that one's tokens. */
    private static boolean describes(JsonNode document, String url) {
        String resource = document.path("resource").asText();
        return Addresses.originOf(resource).equals(Addresses.originOf(url))
                && (Addresses.pathOf(url) + "/").startsWith(Addresses.pathOf(resource) + "/");
    }

    private static String checked(Authority authority, String url) {
        if (!Addresses.isWeb(url)
                || (Addresses.originOf(authority.url()).startsWith("https:")
                        && !Addresses.originOf(url).startsWith("https:"))) {
            throw ServerFailure.notRun("its authorization server has an address that is malformed or not https");
        }
        return url;
    }

    private static Optional<String> parameterOf(String challenge, String name) {
        return Pattern.compile("\\b" + name + "=\"([^\"]+)\"")
                .matcher(challenge)
                .results()
                .map(match -> match.group(1))
                .findFirst();
    }

    private static List<String> textsOf(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    private static String withoutSlash(String url) {
        return url.replaceFirst("/$", "");
    }
}
