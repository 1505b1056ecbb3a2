package io.rookery.kit.telemetry;

import io.micrometer.prometheus.PrometheusMeterRegistry;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Serves {@code /metrics} and nothing else on a port of its own, so that a scraper needs no credential and reaches no API. */
@Singleton
class MetricsPort {
    private final Vertx vertx;
    private final PrometheusMeterRegistry registry;

    MetricsPort(Vertx vertx, PrometheusMeterRegistry registry) {
        this.vertx = vertx;
        this.registry = registry;
    }

    void start(
            @Observes StartupEvent startup,
            @ConfigProperty(name = "rookery.metrics-port") Optional<Integer> port,
            @ConfigProperty(name = "quarkus.http.host") String host) {
        port.ifPresent(number -> listen(number, host));
    }

    private void listen(int port, String host) {
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("ROOKERY_METRICS_PORT must be from 1 to 65535.");
        }
        try {
            vertx.createHttpServer()
                    .requestHandler(this::serve)
                    .listen(port, host)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        } catch (CompletionException e) {
            throw new IllegalStateException(
                    "Port " + port + ", from ROOKERY_METRICS_PORT, cannot be opened.", e.getCause());
        }
    }

    private void serve(HttpServerRequest request) {
        HttpServerResponse response = request.response();
        if (!"/metrics".equals(request.path())) {
            response.setStatusCode(404).end();
        } else if (!request.method().equals(HttpMethod.GET)) {
            response.setStatusCode(405).putHeader("Allow", "GET").end();
        } else {
            // Some gauges ask the database. In order, so that any number of scrapers takes one thread.
            vertx.executeBlocking(() -> registry.scrape(), true)
                    .onSuccess(text -> response.putHeader("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
                            .end(text))
                    .onFailure(failure -> response.setStatusCode(500).end());
        }
    }
}
