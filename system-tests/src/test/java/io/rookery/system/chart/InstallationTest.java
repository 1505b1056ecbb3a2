package io.rookery.system.chart;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.system.support.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The chart against a real API server, in a namespace that enforces the Pod Security level "restricted". */
class InstallationTest {

    /** Stand-ins that take any spec: they let Helm install the operators' resources, and check only their metadata. */
    private static final String DEFINITION = """
            ---
            {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %4$s.%1$s},
             spec: {group: %1$s, scope: Namespaced, names: {kind: %3$s, plural: %4$s},
                    versions: [{name: %2$s, served: true, storage: true,
                                schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}
            """;

    private static final List<String> OPERATORS_KINDS = List.of(
            "postgresql.cnpg.io v1 Cluster",
            "kafka.strimzi.io v1 Kafka",
            "kafka.strimzi.io v1 KafkaNodePool",
            "kafka.strimzi.io v1 KafkaUser",
            "keda.sh v1alpha1 ScaledObject",
            "monitoring.coreos.com v1 ServiceMonitor",
            "monitoring.coreos.com v1 PrometheusRule");

    @AutoClose
    private ApiServer cluster;

    @Test
    void theChartInstallsUpgradesAndRollsBackAndKeepsItsSecrets(@TempDir Path home) throws IOException {
        cluster = new ApiServer(home);
        prepareCluster();

        String notes = release("install", "");
        Chart installed = stored();
        Map<String, String> keys = installed.secrets().get("rookery-keys");
        assertThat(notes.lines()
                        .filter(line -> line.contains("get secret"))
                        .map(line -> cluster.run("", "sh", "-c", line)))
                .containsExactly(keys.get("admin-password"), keys.get("admin-key"));
        assertThat(admittedPods(installed)).hasSize(7);

        release("upgrade", "{image: {tag: next}, services: {eval: {replicas: 3}}}", "additions");
        Chart upgraded = stored();
        assertThat(upgraded.secrets()).isEqualTo(installed.secrets());
        assertThat(upgraded.podOf("gateway").at("/containers/0/image").asText()).isEqualTo("rookery-gateway:next");
        assertThat(upgraded.one("Deployment", "rookery-eval")
                        .at("/spec/replicas")
                        .asInt())
                .isEqualTo(3);

        release("upgrade", "", "operators", "additions");
        assertThat(admittedPods(stored())).hasSize(5);
        release("upgrade", "services: {agent-runtime: {autoscaling: {enabled: true}}}", "outside");
        release("upgrade", "", "operators", "stopped");
        assertThat(stored().all("Deployment"))
                .map(deployment -> deployment.at("/spec/replicas").asInt(-1))
                .containsExactly(0, 0, 0, 0, 0);

        cluster.run("", "helm", "rollback", "rookery", "1");
        Chart restored = stored();
        assertThat(restored.secrets()).isEqualTo(installed.secrets());
        assertThat(restored.resources().stream().map(InstallationTest::essence))
                .containsExactlyElementsOf(installed.resources().stream()
                        .map(InstallationTest::essence)
                        .toList());

        cluster.run("", "helm", "uninstall", "rookery");
        assertThat(stored().secrets()).isEqualTo(installed.secrets());
    }

    private void prepareCluster() {
        String namespace = """
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: agents, labels: {pod-security.kubernetes.io/enforce: restricted}}}
                """;
        String definitions = OPERATORS_KINDS.stream()
                .map(kind -> kind.split(" "))
                .map(kind -> DEFINITION.formatted(kind[0], kind[1], kind[2], kind[2].toLowerCase(Locale.ROOT) + "s"))
                .collect(Collectors.joining());
        cluster.run(namespace + definitions, "kubectl", "create", "--validate=false", "--filename=-");
    }

    private String release(String verb, String values, String... examples) {
        return cluster.run(
                values,
                Stream.concat(Stream.of("helm", verb, "rookery"), Chart.arguments(examples))
                        .toArray(String[]::new));
    }

    private Chart stored() {
        String list = cluster.run(
                "",
                "kubectl",
                "get",
                "deployments,statefulsets,secrets,ingresses,networkpolicies,horizontalpodautoscalers",
                "--selector=app.kubernetes.io/instance=rookery",
                "--output=json");
        return new Chart(
                Json.read(list, JsonNode.class).path("items").valueStream().toList());
    }

    /** Asks for each workload's pod, as its controller would, and for one more that the namespace must refuse. */
    private List<String> admittedPods(Chart chart) {
        List<JsonNode> workloads = Stream.concat(chart.all("Deployment").stream(), chart.all("StatefulSet").stream())
                .toList();
        ObjectNode asRoot = podOf(workloads.get(0));
        asRoot.withObject("/spec/securityContext").put("runAsUser", 0);
        asRoot.withObject("/metadata").put("name", "as-root");
        String pods = Stream.concat(workloads.stream().map(InstallationTest::podOf), Stream.of(asRoot))
                .map(JsonNode::toString)
                .collect(Collectors.joining("\n"));

        Programs.Result answer =
                cluster.attempt(pods, "kubectl", "create", "--dry-run=server", "--validate=false", "--filename=-");

        assertThat(answer.errors().lines()).singleElement().asString().contains("as-root", "violates PodSecurity");
        return answer.output().lines().toList();
    }

    private static ObjectNode podOf(JsonNode workload) {
        ObjectNode pod = workload.at("/spec/template").deepCopy();
        pod.put("apiVersion", "v1")
                .put("kind", "Pod")
                .withObject("/metadata")
                .set("name", workload.at("/metadata/name"));
        workload.at("/spec/volumeClaimTemplates")
                .forEach(claim -> pod.withArray("/spec/volumes")
                        .addObject()
                        .put("name", claim.at("/metadata/name").asText())
                        .putObject("persistentVolumeClaim")
                        .put("claimName", "claim"));
        return pod;
    }

    private static List<JsonNode> essence(JsonNode resource) {
        return List.of(resource.path("kind"), resource.at("/metadata/name"), resource.path("spec"));
    }
}
