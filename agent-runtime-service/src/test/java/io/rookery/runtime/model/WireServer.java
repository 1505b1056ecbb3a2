package io.rookery.runtime.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A loopback server that answers each request with the next of the replies it was given, byte for byte. */
final class WireServer {
    record Seen(String uri, MultiMap headers, JsonNode body, int clientPort, long nanos) {}

    final List<Seen> requests = new CopyOnWriteArrayList<>();
    final AtomicInteger aborted = new AtomicInteger();

    private final Queue<Consumer<HttpServerResponse>> replies = new ConcurrentLinkedQueue<>();
    private final HttpServer server;

    WireServer(Vertx vertx) {
        server = vertx.createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> {
                    HttpServerResponse response = request.response().setChunked(true);
                    response.closeHandler(ignored -> aborted.incrementAndGet());
                    requests.add(new Seen(
                            request.uri(),
                            request.headers(),
                            Json.read(body.getBytes(), JsonNode.class),
                            request.remoteAddress().port(),
                            System.nanoTime()));
                    requireNonNullElse(replies.poll(), WireServer::unexpected).accept(response);
                }))
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    String url() {
        return "http://127.0.0.1:" + server.actualPort();
    }

    WireServer then(Consumer<HttpServerResponse> reply) {
        replies.add(reply);
        return this;
    }

    WireServer sends(String body) {
        return then(response -> response.end(Wire.bytes(body)));
    }

    WireServer sendsByteByByte(String body) {
        return then(response -> {
            for (byte next : Wire.bytes(body).getBytes()) {
                response.write(Buffer.buffer().appendByte(next));
            }
            response.end();
        });
    }

    WireServer sendsAndHangsUp(String body) {
        return then(response -> response.write(Wire.bytes(body)).onComplete(ignored -> response.reset()));
    }

    WireServer sendsAndStalls(String body) {
        return then(response -> response.write(body));
    }

    WireServer refuses(int status, String body) {
        return then(response -> response.setStatusCode(status).end(Wire.quoted(body)));
    }

    Seen last() {
        return requests.get(requests.size() - 1);
    }

    void close() {
        server.close().toCompletionStage().toCompletableFuture().join();
    }

    private static void unexpected(HttpServerResponse response) {
        response.setStatusCode(418).end("The test expected no further request.");
    }
}
