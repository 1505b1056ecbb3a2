package io.rookery.kit.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.util.NetUtil;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.dns.AddressResolverOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.PfxOptions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every name leads to loopback, in the guard's resolver and in the client's own, so not even a broken guard can connect
 * to anything else. The client's own leads to where nothing listens: an answer shows that the guard's address was used.
 */
class OutboundGuardTest {

    private static final String PASSWORD = "for-the-test";

    private final Vertx vertx = Vertx.vertx(new VertxOptions()
            .setAddressResolverOptions(
                    new AddressResolverOptions().setHostsValue(Buffer.buffer("127.0.0.3 tools.test other.test"))));
    private final AtomicInteger connections = new AtomicInteger();
    private final List<String> hostHeaders = new CopyOnWriteArrayList<>();
    private HttpClient client = vertx.createHttpClient();
    private final List<String> askedOfProxy = new CopyOnWriteArrayList<>();
    private OutboundProxy proxy = OutboundProxy.NONE;
    private volatile List<InetAddress> resolved = List.of(loopback(1));

    @AfterEach
    void close() {
        await(vertx.close());
    }

    @ParameterizedTest
    @ValueSource(strings = {"tools.test", "127.0.0.1", "[::ffff:127.0.0.1]", "[::1]"})
    void loopbackIsRefusedBeforeAnyConnection(String host) {
        String url = "http://" + host + ":" + serve(new HttpServerOptions());

        assertThatThrownBy(() -> get("", url))
                .cause()
                .isInstanceOf(AddressRefused.class)
                .hasMessageContaining("ask the operator to allow its host in ROOKERY_OUTBOUND_ALLOW");
        assertThat(connections).hasValue(0);
    }

    @Test
    void theConnectionGoesToTheAddressThatPassedUnderTheNameThatWasAsked() {
        String host = "tools.test:" + serve(new HttpServerOptions());
        resolved = List.of(loopback(2), loopback(1));

        assertThat(get("127.0.0.1", "http://" + host)).isEqualTo(200);
        assertThat(hostHeaders).containsExactly(host);
    }

    @Test
    void aNameThatMovesIsCheckedAgain() {
        String url = "http://tools.test:" + serve(new HttpServerOptions());
        assertThat(get("127.0.0.1", url)).isEqualTo(200);

        resolved = List.of(loopback(2));

        assertThatThrownBy(() -> get("127.0.0.1", url)).hasCauseInstanceOf(AddressRefused.class);
    }

    @Test
    void anUnknownNameIsNotCalledARefusal() {
        String url = "http://tools.test:" + serve(new HttpServerOptions());
        resolved = List.of();

        assertThatThrownBy(() -> get("", url)).hasCauseInstanceOf(UnknownHostException.class);
    }

    @Test
    void aRedirectIsNotFollowed() {
        String url = "http://tools.test:" + serve(new HttpServerOptions()) + "/moved";

        assertThat(get("tools.test", url)).isEqualTo(302);
        assertThat(hostHeaders).hasSize(1);
    }

    @Test
    void theCertificateMustBeForTheName(@TempDir Path directory) throws Exception {
        PfxOptions certificate = certificateFor("tools.test", directory.resolve("server.p12"));
        int port = serve(new HttpServerOptions().setSsl(true).setKeyCertOptions(certificate));
        client = vertx.createHttpClient(new HttpClientOptions().setTrustOptions(certificate));

        assertThat(get("127.0.0.1", "https://tools.test:" + port)).isEqualTo(200);
        assertThatThrownBy(() -> get("127.0.0.1", "https://other.test:" + port))
                .hasCauseInstanceOf(SSLHandshakeException.class);
    }

    @Test
    void aProxyIsGivenTheAddressThatPassedAndANameOnlyIfThatIsAllowed(@TempDir Path directory) throws Exception {
        PfxOptions certificate = certificateFor("tools.test", directory.resolve("server.p12"));
        int port = serve(new HttpServerOptions().setSsl(true).setKeyCertOptions(certificate));
        client = vertx.createHttpClient(new HttpClientOptions().setTrustOptions(certificate));
        proxy = new OutboundProxy(Optional.of(proxyTo(port)), new HostList("", ""));
        resolved = List.of(InetAddress.getByAddress("tools.test", loopback(2).getAddress()));

        assertThatThrownBy(() -> get("", "https://tools.test")).hasCauseInstanceOf(AddressRefused.class);
        assertThatThrownBy(() -> get("127.0.0.2", "http://tools.test")).hasMessageContaining("must begin with https");
        assertThat(get("127.0.0.2", "https://tools.test")).isEqualTo(200);
        assertThatThrownBy(() -> get("127.0.0.2", "https://other.test"))
                .hasCauseInstanceOf(SSLHandshakeException.class);
        resolved = List.of();
        assertThat(get("tools.test", "https://tools.test")).isEqualTo(200);
        assertThat(get("tools.test", "http://tools.test/list")).isEqualTo(204);

        assertThat(askedOfProxy)
                .containsExactly("127.0.0.2:443", "127.0.0.2:443", "tools.test:443", "http://tools.test/list");
        assertThat(hostHeaders).containsExactly("tools.test", "tools.test");
    }

    @Test
    void loopbackAndListedHostsGoWithoutTheProxy() {
        int port = serve(new HttpServerOptions());
        proxy = new OutboundProxy(Optional.of(proxyTo(port)), Optional.of("*.near.test"));

        assertThat(get("127.0.0.1", "http://tools.test:" + port)).isEqualTo(200);
        assertThat(askedOfProxy).isEmpty();
        assertThat(proxy.to("crm.near.test")).isEmpty();
        assertThat(proxy.to("crm.far.test")).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"proxy.test:3128", "https://proxy.test:3128", "http://ann:se cret@proxy.test:3128"})
    void aMistakenProxyIsRefusedWithoutItsPassword(String url) {
        assertThatThrownBy(() -> new OutboundProxy(Optional.of(url), Optional.empty()))
                .hasMessageStartingWith("ROOKERY_OUTBOUND_PROXY is written as")
                .hasMessageNotContaining("cret")
                .hasNoCause();
    }

    /** Wants a password, and leads every tunnel to this port of loopback, whatever it is asked for. */
    private String proxyTo(int port) {
        String password = "Basic " + Base64.getEncoder().encodeToString("ann:p@ss:w".getBytes(UTF_8));
        HttpServer server = vertx.createHttpServer().requestHandler(request -> {
            askedOfProxy.add(request.uri());
            if (!password.equals(request.getHeader("Proxy-Authorization"))) {
                request.response().setStatusCode(407).end();
            } else if (request.method().equals(HttpMethod.CONNECT)) {
                request.pause();
                vertx.createNetClient()
                        .connect(port, "127.0.0.1")
                        .onSuccess(far -> request.toNetSocket().onSuccess(near -> {
                            near.pipeTo(far);
                            far.pipeTo(near);
                        }));
            } else {
                request.response().setStatusCode(204).end();
            }
        });
        return "http://ann:p%40ss:w@127.0.0.1:"
                + await(server.listen(0, "127.0.0.1")).actualPort();
    }

    private int get(String allowed, String url) {
        OutboundGuard guard = new OutboundGuard(
                vertx, new OutboundPolicy(allowed), proxy, name -> CompletableFuture.completedFuture(resolved));
        return await(guard.request(
                                client, new RequestOptions().setAbsoluteURI(url).setFollowRedirects(true))
                        .compose(HttpClientRequest::send))
                .statusCode();
    }

    private int serve(HttpServerOptions options) {
        return await(vertx.createHttpServer(options)
                        .connectionHandler(connection -> connections.incrementAndGet())
                        .requestHandler(request -> {
                            hostHeaders.add(request.getHeader("Host"));
                            request.response()
                                    .setStatusCode(request.path().equals("/moved") ? 302 : 200)
                                    .putHeader("Location", "/")
                                    .end();
                        })
                        .listen(0, "127.0.0.1"))
                .actualPort();
    }

    private static PfxOptions certificateFor(String name, Path file) throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process made = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=" + name,
                        "-ext",
                        "SAN=dns:" + name,
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        PASSWORD)
                .start();
        assertThat(made.waitFor()).isZero();
        return new PfxOptions().setPath(file.toString()).setPassword(PASSWORD);
    }

    private static InetAddress loopback(int last) {
        return NetUtil.createInetAddressFromIpAddressString("127.0.0." + last);
    }

    private static <T> T await(Future<T> future) {
        return future.toCompletionStage()
                .toCompletableFuture()
                .orTimeout(1, TimeUnit.MINUTES)
                .join();
    }
}
