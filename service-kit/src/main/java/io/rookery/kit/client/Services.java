package io.rookery.kit.client;

import io.rookery.kit.identity.CallerTokens;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.PoolOptions;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.config.Config;

/** Where the other services are: {@code ROOKERY_CONFIG_URL} and its like, each one address or several with commas. */
@Singleton
public class Services {
    /** A tool call holds a connection while it lasts. */
    private static final int MAX_CONNECTIONS = 2000;

    private static final int CONNECT_TIMEOUT_MILLIS = 2000;

    private final HttpClient http;
    private final CallerTokens tokens;
    private final Config settings;
    private final Map<String, ServiceClient> clients = new ConcurrentHashMap<>();

    Services(Vertx vertx, CallerTokens tokens, Config settings) {
        this.http = vertx.createHttpClient(
                new HttpClientOptions().setConnectTimeout(CONNECT_TIMEOUT_MILLIS),
                new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS));
        this.tokens = tokens;
        this.settings = settings;
    }

    public ServiceClient config() {
        return client("config-service", "rookery.config-url");
    }

    public ServiceClient runtime() {
        return client("agent-runtime-service", "rookery.runtime-url");
    }

    public ServiceClient bridge() {
        return client("mcp-bridge-service", "rookery.bridge-url");
    }

    public ServiceClient evals() {
        return client("eval-service", "rookery.eval-url");
    }

    private ServiceClient client(String name, String setting) {
        return clients.computeIfAbsent(
                name, ignored -> new ServiceClient(name, settings.getValues(setting, String.class), http, tokens));
    }
}
