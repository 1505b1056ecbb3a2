package io.rookery.runtime.webhook;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.outbound.AddressRefused;
import io.rookery.kit.outbound.OutboundGuard;
import io.rookery.runtime.model.http.RetryAfter;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Signs and posts webhooks. It follows no redirect, and hangs up when it has what it needs, whatever may follow. */
@Singleton
public class Receivers {
    /** So many that projects whose receivers share a host never queue behind each other. */
    private static final int MAX_CONNECTIONS_TO_ONE_HOST = 10_000;

    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    private static final int MAX_ANSWER_BYTES = 16 * 1024;

    private final ConfigCache config;
    private final OutboundGuard guard;
    private final HttpClient client;

    /** The receiver gave no answer that can be used. The message holds no credential. */
    public static final class NoAnswer extends RuntimeException {
        public NoAnswer(String reason) {
            super(reason, null, false, false);
        }

        static NoAnswer ofStatus(int status) {
            return new NoAnswer("The receiver answered HTTP " + status + ".");
        }

        public String reason() {
            return requireNonNull(getMessage());
        }
    }

    record Receipt(int status, @Nullable Duration retryAfter) {}

    Receivers(Vertx vertx, ConfigCache config, OutboundGuard guard) {
        this.config = config;
        this.guard = guard;
        this.client = vertx.createHttpClient(
                new HttpClientOptions().setKeepAlive(false).setConnectTimeout(CONNECT_TIMEOUT_MILLIS),
                new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS_TO_ONE_HOST));
    }

    /** Reads only the head of the answer. */
    Uni<Receipt> tell(Post post, Duration patience) {
        return send(
                post,
                patience,
                response -> Future.succeededFuture(
                        new Receipt(response.statusCode(), RetryAfter.in(response.headers(), Instant.now()))));
    }

    /** Gives the body of a 2xx answer. Fails with {@link NoAnswer}, unless Rookery's own parts are at fault. */
    public Uni<String> ask(Post post, Duration patience) {
        return send(
                post,
                patience,
                response -> response.statusCode() / 100 == 2
                        ? bodyOf(response)
                        : Future.failedFuture(NoAnswer.ofStatus(response.statusCode())));
    }

    private <T> Uni<T> send(Post post, Duration patience, Function<HttpClientResponse, Future<T>> reading) {
        String body = Json.write(post.event());
        return config.withSecrets(post.project(), Map.of("secret", post.secret()))
                .map(filled -> signed(post, requireNonNull(filled.get("secret")), body))
                .onFailure(ProblemException::isRefusal)
                .transform(unusable ->
                        new NoAnswer(((ProblemException) unusable).problem().detail()))
                .chain(options -> exchange(options, body, reading)
                        .ifNoItem()
                        .after(patience)
                        .failWith(() ->
                                new NoAnswer("The receiver did not answer within " + patience.toSeconds() + " s.")));
    }

    private <T> Uni<T> exchange(RequestOptions options, String body, Function<HttpClientResponse, Future<T>> reading) {
        return Uni.createFrom()
                .<T>emitter(outcome -> {
                    Future<HttpClientRequest> opened = guard.request(client, options);
                    outcome.onTermination(() ->
                            opened.onSuccess(request -> request.connection().close()));
                    // Hanging up fails the unread body, which Vert.x would log.
                    opened.onFailure(outcome::fail)
                            .onSuccess(request -> request.send(body)
                                    .compose(response -> reading.apply(response.exceptionHandler(ignored -> {})))
                                    .onComplete(outcome::complete, outcome::fail));
                })
                .onFailure(failure -> !(failure instanceof NoAnswer))
                .transform(Receivers::unreached);
    }

    private static RequestOptions signed(Post post, String secret, String body) {
        long now = Instant.now().getEpochSecond();
        return new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setAbsoluteURI(post.url())
                .putHeader("Content-Type", "application/json")
                .putHeader("webhook-id", post.id())
                .putHeader("webhook-timestamp", Long.toString(now))
                .putHeader("webhook-signature", Signature.of(secret, post.id(), now, body));
    }

    private static Future<String> bodyOf(HttpClientResponse response) {
        Promise<String> whole = Promise.promise();
        Buffer body = Buffer.buffer();
        response.exceptionHandler(whole::tryFail)
                .endHandler(end -> whole.tryComplete(body.toString()))
                .handler(chunk -> {
                    if (body.length() + chunk.length() > MAX_ANSWER_BYTES) {
                        whole.tryFail(new NoAnswer(
                                "The receiver's answer is larger than " + MAX_ANSWER_BYTES / 1024 + " KiB."));
                    } else {
                        body.appendBuffer(chunk);
                    }
                });
        return whole.future();
    }

    // A library's message may quote the address, which may hold a token.
    private static NoAnswer unreached(Throwable failure) {
        return new NoAnswer(
                failure instanceof AddressRefused refused
                        ? "The receiver was not called: " + refused.reason() + "."
                        : "The receiver could not be reached ("
                                + failure.getClass().getSimpleName() + ").");
    }
}
