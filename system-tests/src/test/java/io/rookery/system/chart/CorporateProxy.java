package io.rookery.system.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.NetServerOptions;
import io.vertx.core.net.NetSocket;
import io.vertx.core.net.PemKeyCertOptions;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A proxy that wants a password, and the private sites behind it: stand-ins on loopback, each given a name and TLS. */
public final class CorporateProxy implements AutoCloseable {

    private static final String LOOPBACK = "127.0.0.1";
    private static final String CREDENTIALS = "rookery:pa$$word";

    private final Vertx vertx =
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true));
    private final io.vertx.core.net.NetClient client = vertx.createNetClient();
    private final Map<String, Integer> sites = new ConcurrentHashMap<>();
    private final Authority tls;
    private final int port;

    public CorporateProxy(Authority tls) {
        this.tls = tls;
        port = await(vertx.createHttpServer().requestHandler(this::tunnel).listen(0, LOOPBACK))
                .actualPort();
    }

    public String url() {
        return "http://" + CREDENTIALS + "@" + LOOPBACK + ":" + port;
    }

    /** Gives the stand-in's address under this name, which only the proxy knows. */
    public String publish(String name, String standIn) {
        URI plain = URI.create(standIn);
        NetServerOptions options = new NetServerOptions()
                .setSsl(true)
                .setKeyCertOptions(new PemKeyCertOptions()
                        .setCertPath(tls.certificate().toString())
                        .setKeyPath(tls.key().toString()));
        int front = await(vertx.createNetServer(options)
                        .connectHandler(socket -> join(socket, plain.getPort()))
                        .listen(0, LOOPBACK))
                .actualPort();
        sites.put(name + ":443", front);
        return "https://" + name + plain.getPath();
    }

    @Override
    public void close() {
        await(vertx.close());
    }

    private void tunnel(HttpServerRequest request) {
        String wanted = "Basic " + Base64.getEncoder().encodeToString(CREDENTIALS.getBytes(UTF_8));
        if (wanted.equals(request.getHeader("Proxy-Authorization")) && sites.containsKey(request.uri())) {
            request.toNetSocket().onSuccess(socket -> join(socket, sites.get(request.uri())));
        } else {
            request.response().setStatusCode(403).end();
        }
    }

    private void join(NetSocket near, int farPort) {
        near.pause();
        client.connect(farPort, LOOPBACK).onSuccess(far -> {
            near.pipeTo(far);
            far.pipeTo(near);
        });
    }

    private static <T> T await(io.vertx.core.Future<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }
}
