package io.rookery.system.chart;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.LoopbackServer;
import io.rookery.system.support.Stack;
import io.rookery.system.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** A real broker that wants TLS and SCRAM and allows only what its ACLs do. Its operator has a plain port of their own. */
public final class SecuredKafka implements AutoCloseable {

    public static final String USER = "rookery";

    private final int securePort = LoopbackServer.freePort();
    private final int operatorsPort = LoopbackServer.freePort();
    private final Daemon broker;
    private final Admin admin;

    public SecuredKafka(Path home, Authority tls, Path log) throws IOException {
        Path data = Files.createDirectories(home.resolve("data"));
        Path keys = Files.writeString(
                home.resolve("server.pem"), Files.readString(tls.key()) + Files.readString(tls.certificate()));
        // All that a broker needs of formatting. Kafka's tool for it would be one more Java process.
        Files.writeString(
                data.resolve("meta.properties"),
                "version=1\nnode.id=1\ncluster.id=%s\ndirectory.id=%s\n"
                        .formatted(Uuid.randomUuid(), Uuid.randomUuid()));
        Path settings = Files.writeString(
                home.resolve("server.properties"),
                Files.readString(Stack.CHECKOUT.resolve("deploy/launcher/src/main/resources/kafka.properties"))
                        + """
                log.dirs=%s
                listeners=PLAINTEXT://127.0.0.1:%d,SASL_SSL://127.0.0.1:%d,CONTROLLER://127.0.0.1:%d
                advertised.listeners=PLAINTEXT://127.0.0.1:%2$d,SASL_SSL://localhost:%3$d
                controller.quorum.voters=1@127.0.0.1:%4$d
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
                ssl.keystore.type=PEM
                ssl.keystore.location=%5$s
                sasl.enabled.mechanisms=SCRAM-SHA-512
                listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
                authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
                super.users=User:ANONYMOUS
                """.formatted(data, operatorsPort, securePort, LoopbackServer.freePort(), keys));
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(Pods.QUICK_JAVA.split(" ")));
        command.addAll(List.of(
                "-cp",
                Stack.CHECKOUT.resolve("deploy/launcher/target/launcher.jar").toString(),
                "kafka.Kafka",
                settings.toString()));
        broker = new Daemon(new ProcessBuilder(command), log);
        admin = Admin.create(Map.of("bootstrap.servers", operatorsAddress()));
    }

    public String address() {
        return "localhost:" + securePort;
    }

    public String operatorsAddress() {
        return "127.0.0.1:" + operatorsPort;
    }

    /** Makes the user, with the {@code acls} that {@code ./rookery topics --json} prints. */
    public void admit(String password, JsonNode acls) throws Exception {
        broker.await("Kafka", () -> LoopbackServer.accepts(operatorsPort));
        ScramCredentialInfo strength = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(USER, strength, password)))
                .all()
                .get();
        admin.createAcls(acls.valueStream().flatMap(SecuredKafka::bindingsOf).toList())
                .all()
                .get();
    }

    /** From one of the topics that it prints, but with this many partitions. */
    public void create(JsonNode topic, int partitions) {
        Map<String, String> settings = new HashMap<>();
        topic.path("config").forEachEntry((name, value) -> settings.put(name, value.asText()));
        NewTopic wanted = new NewTopic(
                topic.path("name").asText(),
                partitions,
                topic.path("replicationFactor").shortValue());
        Unchecked.get(() ->
                admin.createTopics(List.of(wanted.configs(settings))).all().get());
    }

    public void widen(String topic, int partitions) throws Exception {
        admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all()
                .get();
    }

    public Set<String> topics() throws Exception {
        return admin.listTopics().names().get();
    }

    public List<String> groups() throws Exception {
        return admin.listGroups().all().get().stream()
                .map(group -> group.groupId())
                .toList();
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        broker.close();
    }

    private static Stream<AclBinding> bindingsOf(JsonNode acl) {
        ResourcePattern resource = new ResourcePattern(
                ResourceType.fromString(acl.path("resource").asText()),
                acl.path("name").asText(),
                PatternType.fromString(acl.path("pattern").asText().toUpperCase(Locale.ROOT)));
        return acl.path("operations")
                .valueStream()
                .map(operation -> new AccessControlEntry(
                        "User:" + USER, "*", AclOperation.fromString(operation.asText()), AclPermissionType.ALLOW))
                .map(entry -> new AclBinding(resource, entry));
    }
}
