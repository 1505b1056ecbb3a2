package io.rookery.system.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rookery.contracts.json.Json;
import io.rookery.system.chart.Authority;
import io.rookery.system.chart.Chart;
import io.rookery.system.chart.CorporateProxy;
import io.rookery.system.chart.KafkaPlugin;
import io.rookery.system.chart.Pods;
import io.rookery.system.chart.SecuredKafka;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.trust.OperatorsRules;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;

/**
 * The company of {@code k8s/examples/outside.yaml}: its PostgreSQL, Kafka and proxy, each under an authority of its own,
 * and its settings for the chart and for the launcher.
 */
final class Company implements AutoCloseable {

    /** Has what a URL, a {@code .env} file, Kubernetes, JAAS and Quarkus each give a meaning of their own. */
    static final String PASSWORD = "p@ss/#$$w${o}r\\d%\";";

    static final String DATABASE = "rookery";
    static final String PREFIX = "acme.agents";

    final SecuredKafka kafka;
    final CorporateProxy proxy;

    private final Stack servers;
    private final Path home;
    private final Authority databaseTls;
    private final Authority kafkaTls;
    private final Authority sitesTls;

    /** Its PostgreSQL is that of {@code servers}, and takes TLS from its next start. */
    Company(Stack servers) throws IOException {
        this.servers = servers;
        home = Files.createDirectory(servers.data().resolve("company"));
        databaseTls = Authority.forServer(home, "localhost");
        kafkaTls = Authority.forServer(home, "localhost");
        sitesTls = Authority.forServer(home, "*.tools.corp.example");
        kafka = new SecuredKafka(
                servers.data().resolve("kafka/secured"),
                kafkaTls,
                servers.data().resolve("logs/secured-kafka.log"));
        proxy = new CorporateProxy(sitesTls);
        servers.query("create role rookery_user login password '" + PASSWORD + "'");
        servers.query("create database " + DATABASE + " owner rookery_user");
        requireTls(servers.data().resolve("postgresql/data"));
    }

    String databaseUrl(String password) {
        return "postgresql://rookery_user:%s@localhost:%d/%s?sslmode=verify-full&sslrootcert=%s"
                .formatted(URLEncoder.encode(password, UTF_8), databasePort(), DATABASE, databaseTls.root());
    }

    Chart renderChart() throws IOException {
        // With these as the only names, nothing can ask a name server or leave the machine.
        Path hosts = Files.writeString(
                home.resolve("hosts"),
                "127.0.0.1 localhost " + InetAddress.getLocalHost().getHostName());
        return Chart.render(
                """
                database: {outside: {host: localhost, port: %d, user: rookery_user}}
                kafka: {outside: {brokers: ["%s"]}}
                outbound: {allow: [localhost, "*.tools.corp.example"]}
                extensions: {volume: {persistentVolumeClaim: {claimName: jars}}, services: [config, agent-runtime]}
                services:
                  config: {env: {KAFKA_METRIC_REPORTERS: %s}}
                  agent-runtime: {env: {KAFKA_METRIC_REPORTERS: %3$s}}
                env: %s
                """.formatted(
                                databasePort(),
                                kafka.address(),
                                KafkaPlugin.class.getName(),
                                Json.write(with(
                                        OperatorsRules.LIMITS,
                                        "ROOKERY_JAVA_OPTIONS",
                                        Pods.QUICK_JAVA + " -Djdk.net.hosts.file=" + hosts))),
                "outside");
    }

    Pods.Surroundings surroundings(Map<String, String> keys, ScriptedModel operatorsModel, Map<String, Integer> ports)
            throws IOException {
        return new Pods.Surroundings(
                home,
                Map.of(
                        "rookery-keys", with(keys, "other-encryption-keys", OperatorsRules.oldKey()),
                        "model-keys", OperatorsRules.providers(operatorsModel),
                        "database", Map.of("password", PASSWORD),
                        "database-ca", Map.of("ca.crt", databaseTls.rootText()),
                        "kafka", Map.of("password", PASSWORD),
                        "kafka-ca", Map.of("ca.crt", kafkaTls.rootText()),
                        "proxy", Map.of("url", proxy.url()),
                        "corporate-ca", Map.of("ca.crt", sitesTls.rootText())),
                Map.of("jars", KafkaPlugin.packInto(home.resolve("jars"))),
                ports);
    }

    /** Gives a launcher the same servers, and the keys that the chart has generated. */
    void setUp(Stack stack, Map<String, String> keys) throws IOException {
        OperatorsRules.LIMITS.forEach(stack::environment);
        stack.withDatabase(() -> servers.database(DATABASE)).environment("ROOKERY_KAFKA_BROKERS", kafka.address());
        Files.writeString(stack.data().resolve("admin.key"), keys.get("admin-key"));
        Files.writeString(stack.data().resolve("internal.key"), keys.get("internal-key"));
        Files.writeString(stack.envFile(), """
                # Ours
                export ROOKERY_DATABASE_URL='%s'
                ROOKERY_KAFKA_BROKERS=overridden
                ROOKERY_KAFKA_PREFIX=%s
                ROOKERY_KAFKA_USER=%s
                ROOKERY_KAFKA_PASSWORD='%s'
                KAFKA_SECURITY_PROTOCOL=SASL_SSL
                KAFKA_SASL_MECHANISM=SCRAM-SHA-512
                ROOKERY_CA_BUNDLE='%s'
                """.formatted(
                        databaseUrl(PASSWORD), PREFIX, SecuredKafka.USER, PASSWORD, kafkaTls.root())
                .replace("\n", "\r\n"));
    }

    @Override
    public void close() {
        proxy.close();
        kafka.close();
    }

    private int databasePort() {
        return URI.create(servers.process("postgresql", 1).url()).getPort();
    }

    private void requireTls(Path cluster) throws IOException {
        Files.copy(databaseTls.certificate(), cluster.resolve("server.crt"));
        Path key = Files.copy(databaseTls.key(), cluster.resolve("server.key"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.setOwner(key, Files.getOwner(cluster));
        Files.writeString(cluster.resolve("postgresql.auto.conf"), "ssl = on\n", StandardOpenOption.APPEND);
        Path rules = cluster.resolve("pg_hba.conf");
        Files.writeString(rules, "hostnossl all rookery_user all reject\n" + Files.readString(rules));
    }

    private static Map<String, String> with(Map<String, String> values, String name, String value) {
        Map<String, String> more = new HashMap<>(values);
        more.put(name, value);
        return more;
    }
}
