package io.rookery.runtime.model.http;

import io.rookery.kit.outbound.OutboundGuard;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.PoolOptions;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** The one HTTP client for all models. It follows no redirect, which would carry a key to another server. */
public final class ModelHttp {
    private static final int MAX_STREAMS_TO_ONE_SERVER = 10_000;
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

    private final Vertx vertx;
    private final OutboundGuard guard;
    private final HttpClient client;

    public ModelHttp(Vertx vertx, OutboundGuard guard) {
        this.guard = guard;
        this.vertx = vertx;
        client = vertx.createHttpClient(
                new HttpClientOptions()
                        .setConnectTimeout(CONNECT_TIMEOUT_MILLIS)
                        .setTcpKeepAlive(true)
                        .setMaxHeaderSize(64 << 10),
                new PoolOptions().setHttp1MaxSize(MAX_STREAMS_TO_ONE_SERVER));
    }

    /** Completes when the sink has a whole reply, on the subscriber's context. Cancelling aborts the request. */
    public Uni<Void> stream(WireRequest request, Duration silence, EventSink sink, BooleanSupplier maySend) {
        return Uni.createFrom()
                .emitter(outcome -> new Exchange(vertx, request, silence, sink, maySend, outcome)
                        .start(options -> request.operators()
                                ? guard.requestUnchecked(client, options)
                                : guard.request(client, options)));
    }
}
