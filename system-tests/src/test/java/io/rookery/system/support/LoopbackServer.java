package io.rookery.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rookery.contracts.json.Json;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;

/** An HTTP server for stand-ins. Each request is served on a thread of its own, so a handler may block. */
public final class LoopbackServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final Vertx VERTX =
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(2).setUseDaemonThread(true));

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    /** The handler gets the request and its body. */
    public LoopbackServer(BiConsumer<HttpServerRequest, String> handler) {
        server = await(VERTX.createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
                .requestHandler(request -> request.body()
                        .onSuccess(body -> threads.execute(() -> serve(handler, request, body.toString(UTF_8)))))
                .listen(0, HOST));
    }

    public String url() {
        return "http://" + HOST + ":" + server.actualPort();
    }

    @Override
    public void close() {
        await(server.close());
        threads.shutdownNow();
    }

    /** A port on which nothing listens, below those that the system gives to outgoing connections. */
    public static int freePort() {
        return ThreadLocalRandom.current()
                .ints(12000, 20000)
                .filter(port -> !accepts(port))
                .findFirst()
                .orElseThrow();
    }

    public static boolean accepts(int port) {
        try {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    static Map<String, String> headersOf(HttpServerRequest request) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        request.headers().forEach(header -> headers.put(header.getKey(), header.getValue()));
        return headers;
    }

    static <T> T await(Future<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }

    // A mistake in a test's script is answered with a 400, which nobody retries, and so shows in the run's error.
    private void serve(BiConsumer<HttpServerRequest, String> handler, HttpServerRequest request, String body) {
        try {
            handler.accept(request, body);
        } catch (RuntimeException | AssertionError e) {
            if (request.response().headWritten() || request.response().closed()) {
                request.connection().close();
            } else {
                request.response()
                        .setStatusCode(400)
                        .end(Json.write(Map.of("error", Map.of("message", "The stand-in failed: " + e))));
            }
        }
    }
}
