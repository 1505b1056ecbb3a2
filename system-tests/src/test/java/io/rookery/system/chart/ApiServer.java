package io.rookery.system.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.LoopbackServer;
import io.rookery.system.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** A real kube-apiserver and etcd on loopback. Without a kubelet or controllers it checks and stores, and runs nothing. */
final class ApiServer implements AutoCloseable {

    private final Path home;
    private final int port = LoopbackServer.freePort();
    private final Daemon etcd;
    private final Daemon server;

    ApiServer(Path home) throws IOException {
        List.of("helm", "kubectl", "etcd", "kube-apiserver").forEach(Programs::require);
        this.home = home;
        Authority tls = Authority.forServer(home, "localhost");
        String token = UUID.randomUUID().toString();
        String store = "http://127.0.0.1:" + LoopbackServer.freePort();
        Files.writeString(home.resolve("tokens.csv"), token + ",operator,1,system:masters\n");
        Files.writeString(home.resolve("kubeconfig"), """
                {apiVersion: v1, kind: Config, current-context: test,
                 clusters: [{name: test, cluster: {server: "https://localhost:%d", certificate-authority: "%s"}}],
                 users: [{name: test, user: {token: "%s"}}],
                 contexts: [{name: test, context: {cluster: test, user: test, namespace: agents}}]}
                """.formatted(port, tls.root(), token));
        etcd = new Daemon(
                command(
                        "etcd",
                        "--data-dir=etcd",
                        "--listen-client-urls=" + store,
                        "--advertise-client-urls=" + store,
                        "--listen-peer-urls=http://127.0.0.1:" + LoopbackServer.freePort()),
                home.resolve("etcd.log"));
        server = new Daemon(
                command(
                        "kube-apiserver",
                        "--etcd-servers=" + store,
                        "--bind-address=127.0.0.1",
                        "--advertise-address=127.0.0.1",
                        "--endpoint-reconciler-type=none",
                        "--secure-port=" + port,
                        "--tls-cert-file=" + tls.certificate(),
                        "--tls-private-key-file=" + tls.key(),
                        "--token-auth-file=tokens.csv",
                        "--service-account-issuer=test",
                        "--service-account-key-file=" + tls.certificate(),
                        "--service-account-signing-key-file=" + tls.key(),
                        "--service-cluster-ip-range=10.96.0.0/24",
                        "--enable-priority-and-fairness=false",
                        "--watch-cache=false"),
                home.resolve("kube-apiserver.log"));
        server.await(
                "the API server",
                () -> LoopbackServer.accepts(port)
                        && attempt("", "kubectl", "get", "--raw=/readyz").status() == 0);
    }

    /** Runs helm, kubectl or a shell against this server and no other, and gives its output if it succeeds. */
    String run(String input, String... command) {
        Programs.Result result = attempt(input, command);
        assertThat(result.status())
                .as("%s said:%n%s", List.of(command), result.errors())
                .isZero();
        return result.output();
    }

    Programs.Result attempt(String input, String... command) {
        return Programs.run(input, command(command));
    }

    @Override
    public void close() {
        server.close();
        etcd.close();
    }

    private ProcessBuilder command(String... words) {
        ProcessBuilder builder = new ProcessBuilder(words).directory(home.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().putAll(Map.of("HOME", home.toString(), "KUBECONFIG", home + "/kubeconfig"));
        return builder;
    }
}
