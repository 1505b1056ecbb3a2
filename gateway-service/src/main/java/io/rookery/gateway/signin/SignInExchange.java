package io.rookery.gateway.signin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.quarkus.runtime.Startup;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.identity.KeyHolder;
import io.rookery.contracts.tool.ConnectionSteps;
import io.rookery.kit.client.Services;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.loop.Contexts;
import io.rookery.projectfile.spec.AuthSpec;
import io.rookery.projectfile.spec.ProjectSpec;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/**
 * Exchanges a person's sign-in for tokens that are meant for tool servers, and hands those to the bridge. It happens as
 * the person comes by, because only then is their token at hand. The operator pairs each audience with one address, so no
 * project can have a token sent anywhere else.
 */
@Startup
@Singleton
public class SignInExchange {
    private static final Logger LOG = Logger.getLogger(SignInExchange.class);
    private static final int ASSUMED_LIFE_SECONDS = 300;
    private static final Duration AFTER_A_FAILURE = Duration.ofSeconds(30);

    /** A token that the user has removed, or that was erased, is back after this long at most. */
    private static final Duration LONGEST_REST = Duration.ofMinutes(5);

    private final Map<String, String> audiences = new HashMap<>();
    private final ConfigCache config;
    private final Services services;
    private final TokenService provider;
    private final BrowserTokens browsers;

    /** When each round is to be made again. Requests that come during one wait for it. */
    private final Cache<Round, CompletableFuture<Instant>> rounds = Caffeine.newBuilder()
            .maximumSize(50_000)
            .expireAfterWrite(LONGEST_REST)
            .executor(Runnable::run)
            .build();

    /** {@code servers} are addresses by name, and {@code credential} is a digest. */
    private record Round(UUID project, String credential, Map<String, String> servers) {}

    SignInExchange(
            ProviderSettings settings,
            ConfigCache config,
            Services services,
            TokenService provider,
            BrowserTokens browsers) {
        this.config = config;
        this.services = services;
        this.provider = provider;
        this.browsers = browsers;
        for (String pair : settings.exchange().orElse(List.of())) {
            String[] parts = pair.split("=", 2);
            if (parts.length != 2
                    || audiences.put(parts[1].strip(), parts[0].strip()) != null
                    || settings.clientSecret().isEmpty()) {
                throw new IllegalArgumentException(
                        "ROOKERY_OIDC_EXCHANGE is a list of audience=url, with each url once, and needs ROOKERY_OIDC_CLIENT_SECRET.");
            }
        }
    }

    /** It never fails: a request must not be refused for a tool that it may not need. */
    public Uni<Void> keepFresh(HttpServerRequest request, KeyHolder holder, String secret, boolean isSession) {
        if (audiences.isEmpty() || holder.project() == null) {
            return Uni.createFrom().voidItem();
        }
        Uni<String> accessToken = isSession
                ? browsers.accessToken(request, secret)
                : Uni.createFrom().item(secret);
        return config.project(holder.project())
                .chain(project -> config.live(project)
                        .map(spec -> new Round(project.id(), Digests.sha256Hex(secret), serversOf(spec))))
                .call(round -> round.servers().isEmpty()
                        ? Uni.createFrom().voidItem()
                        : join(round, holder.caller(), accessToken))
                .onFailure()
                .recoverWithNull()
                .replaceWithVoid();
    }

    private Map<String, String> serversOf(ProjectSpec spec) {
        return spec.toolServers().entrySet().stream()
                .filter(server -> server.getValue().enabled()
                        && server.getValue().authenticatesBy(AuthSpec.Type.EXCHANGE)
                        && audiences.containsKey(server.getValue().url()))
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        server -> requireNonNull(server.getValue().url())));
    }

    private Uni<Instant> join(Round round, Caller caller, Uni<String> accessToken) {
        CompletableFuture<Instant> fresh = new CompletableFuture<>();
        CompletableFuture<Instant> current = rounds.asMap()
                .merge(
                        round,
                        fresh,
                        (known, next) -> known.isDone() && known.join().isBefore(Instant.now()) ? next : known);
        if (fresh == current) {
            accessToken
                    .chain(token -> Uni.join()
                            .all(round.servers().entrySet().stream()
                                    .map(server -> exchange(round.project(), caller, token, server))
                                    .toList())
                            .andFailFast())
                    .map(Collections::min)
                    .onFailure()
                    .recoverWithItem(failure -> retryAfter("any tool server", failure))
                    .subscribe()
                    .with(fresh::complete);
        }
        Uni<Instant> done =
                Uni.createFrom().completionStage(requireNonNull(current).copy());
        return done.emitOn(Contexts.soonest(requireNonNull(io.vertx.core.Vertx.currentContext())));
    }

    /** It is renewed when a quarter of its life has passed, so a run begins with most of that life before it. */
    private Uni<Instant> exchange(UUID project, Caller caller, String accessToken, Map.Entry<String, String> server) {
        Instant now = Instant.now();
        return provider.exchange(accessToken, requireNonNull(audiences.get(server.getValue())))
                .chain(tokens -> {
                    int life = requireNonNullElse(tokens.seconds(), ASSUMED_LIFE_SECONDS);
                    return services.bridge()
                            .call(
                                    caller,
                                    HttpMethod.PUT,
                                    "/acting/projects/" + project + "/exchanged/" + server.getKey(),
                                    new ConnectionSteps.Exchanged(
                                            server.getValue(), tokens.access(), now.plusMillis(life * 900L)))
                            .replaceWith(now.plusMillis(life * 250L));
                })
                .onFailure()
                .recoverWithItem(failure -> retryAfter(server.getValue(), failure));
    }

    private static Instant retryAfter(String what, Throwable failure) {
        LOG.warnf("A sign-in was not exchanged for %s: %s", what, failure.getMessage());
        return Instant.now().plus(AFTER_A_FAILURE);
    }
}
