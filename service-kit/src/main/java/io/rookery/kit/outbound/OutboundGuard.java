package io.rookery.kit.outbound;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.netty.util.NetUtil;
import io.quarkus.runtime.Startup;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.SocketAddress;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Opens every request whose address a project chose. The name is resolved here, and the connection goes to the very
 * address that was checked, so a name that answers otherwise a moment later gains nothing. The Host header and the check
 * of the certificate still go by the name. A proxy is likewise asked for a tunnel to that address, and is given a name
 * only if the operator allows that name wherever it leads.
 */
@Startup
@Singleton
public class OutboundGuard {

    static final String SETTING = "ROOKERY_OUTBOUND_ALLOW";

    private static final Duration NAME_LIFETIME = Duration.ofSeconds(5);
    private static final int MAX_NAMES = 10_000;

    private final Vertx vertx;
    private final OutboundPolicy policy;
    private final OutboundProxy proxy;
    private final Resolver resolver;

    interface Resolver {
        /** None for a name that is not known. */
        CompletionStage<List<InetAddress>> addressesOf(String name);
    }

    @Inject
    public OutboundGuard(
            Vertx vertx,
            @ConfigProperty(name = "rookery.outbound-allow") Optional<String> allowed,
            OutboundProxy proxy) {
        this(vertx, new OutboundPolicy(allowed.orElse("")), proxy, systemResolver(vertx));
    }

    OutboundGuard(Vertx vertx, OutboundPolicy policy, OutboundProxy proxy, Resolver resolver) {
        this.vertx = vertx;
        this.policy = policy;
        this.proxy = proxy;
        this.resolver = resolver;
    }

    /** As {@link HttpClient#request}, but it can fail with {@link AddressRefused}, and never follows a redirect. */
    public Future<HttpClientRequest> request(HttpClient client, RequestOptions options) {
        String host = options.getHost();
        options.setFollowRedirects(false);
        if (proxy.to(host).isPresent() && policy.permitsAnyAddressOf(host)) {
            return requestUnchecked(client, options);
        }
        return addressesOf(host).compose(addresses -> {
            if (addresses.isEmpty()) {
                return Future.failedFuture(new UnknownHostException("its host name is not known"));
            }
            InetAddress checked = addresses.stream()
                    .filter(address -> policy.permits(host, address.getAddress()))
                    .findFirst()
                    .orElseThrow(AddressRefused::notPublic);
            return client.request(pinned(options, checked));
        });
    }

    /** For an address that the operator chose. */
    public Future<HttpClientRequest> requestUnchecked(HttpClient client, RequestOptions options) {
        proxy.to(options.getHost()).ifPresent(options::setProxyOptions);
        return client.request(options);
    }

    private RequestOptions pinned(RequestOptions options, InetAddress checked) {
        String host = options.getHost();
        Optional<ProxyOptions> through = proxy.to(host, checked);
        if (through.isEmpty()) {
            return options.setServer(
                    SocketAddress.inetSocketAddress(new InetSocketAddress(checked, options.getPort())));
        }
        // Plain HTTP has no tunnel: the proxy would look the name up again, and might get another answer.
        if (!Boolean.TRUE.equals(options.isSsl()) && NetUtil.createByteArrayFromIpAddressString(host) == null) {
            throw AddressRefused.plainThroughProxy();
        }
        // As text, because an address remembers its name, and that is what the proxy would be told.
        return options.setProxyOptions(through.get())
                .setServer(SocketAddress.inetSocketAddress(options.getPort(), NetUtil.toAddressString(checked)));
    }

    private Future<List<InetAddress>> addressesOf(String host) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        return literal == null
                ? Future.fromCompletionStage(resolver.addressesOf(host), vertx.getOrCreateContext())
                : Future.succeededFuture(List.of(literal));
    }

    /** The system's look-up blocks. Requests for one name share one, so a slow name holds one thread and no more. */
    private static Resolver systemResolver(Vertx vertx) {
        AsyncLoadingCache<String, List<InetAddress>> known = Caffeine.newBuilder()
                .maximumSize(MAX_NAMES)
                .expireAfterWrite(NAME_LIFETIME)
                .executor(Runnable::run)
                .buildAsync((name, executor) -> vertx.executeBlocking(() -> lookUp(name), false)
                        .toCompletionStage()
                        .toCompletableFuture());
        return known::get;
    }

    private static List<InetAddress> lookUp(String name) {
        try {
            return List.of(InetAddress.getAllByName(name));
        } catch (UnknownHostException unknown) {
            // The cache would log a failure, with its stack.
            return List.of();
        }
    }
}
