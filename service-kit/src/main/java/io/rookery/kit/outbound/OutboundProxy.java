package io.rookery.kit.outbound;

import io.netty.util.NetUtil;
import io.vertx.core.net.ProxyOptions;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The operator's HTTP proxy for calls that leave the instance, and the hosts that are reached without it. */
@Singleton
public class OutboundProxy {

    public static final OutboundProxy NONE = new OutboundProxy(Optional.empty(), Optional.empty());

    private static final String LOOPBACK = "localhost,127.0.0.0/8,::1,";
    private static final String DIRECT = "ROOKERY_OUTBOUND_NO_PROXY";

    private final Optional<ProxyOptions> proxy;
    private final HostList direct;

    @Inject
    OutboundProxy(
            @ConfigProperty(name = "rookery.outbound-proxy") Optional<String> url,
            @ConfigProperty(name = "rookery.outbound-no-proxy") Optional<String> direct) {
        // Through a proxy, loopback would be the proxy's own.
        this(url, new HostList(DIRECT, LOOPBACK + direct.orElse("")));
    }

    OutboundProxy(Optional<String> url, HostList direct) {
        this.proxy = url.map(OutboundProxy::parse);
        this.direct = direct;
    }

    /** By the host as it is written: a name is not looked up. */
    public Optional<ProxyOptions> to(String host) {
        return proxy.filter(options -> {
            byte[] literal = NetUtil.createByteArrayFromIpAddressString(host);
            return literal == null ? !direct.names(host) : !direct.contains(literal);
        });
    }

    Optional<ProxyOptions> to(String host, InetAddress resolved) {
        return to(host).filter(options -> !direct.contains(resolved.getAddress()));
    }

    // Neither the message nor a cause repeats the value, which may hold a password.
    @SuppressWarnings("UnusedException")
    private static ProxyOptions parse(String url) {
        String refusal = "ROOKERY_OUTBOUND_PROXY is written as http://host:port or http://user:password@host:port.";
        URI parts;
        try {
            parts = new URI(url.strip());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(refusal);
        }
        if (!"http".equals(parts.getScheme()) || parts.getHost() == null || parts.getPort() < 1) {
            throw new IllegalArgumentException(refusal);
        }
        ProxyOptions options = new ProxyOptions().setHost(parts.getHost()).setPort(parts.getPort());
        if (parts.getUserInfo() != null) {
            String[] credentials = parts.getUserInfo().split(":", 2);
            options.setUsername(credentials[0]).setPassword(credentials.length == 2 ? credentials[1] : "");
        }
        return options;
    }
}
