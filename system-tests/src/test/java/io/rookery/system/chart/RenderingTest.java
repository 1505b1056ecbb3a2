package io.rookery.system.chart;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderingTest {

    private static final List<String> SERVICES = List.of("gateway", "config", "agent-runtime", "mcp-bridge", "eval");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            services: {gateway: {replica: 3}}                          | replica
            services: {agent-runtime: {replicas: 33}}                  | /services/agent-runtime/replicas
            services: {eval: {replicas: 4, autoscaling: {enabled: true}}} | more than autoscaling.maxReplicas
            database: {mode: outside}                                  | /database/outside/host
            kafka: {prefix: a b}                                       | /kafka/prefix
            kafka: {outside: {sasl: {user: ann}}}                      | /kafka/outside/sasl/password/secret
            outbound: {proxy: {url: "http://ann:secret@proxy:3128"}}   | /outbound/proxy/url
            keda: {enabled: true}                                      | /keda/prometheus
            """)
    void badValuesAreRefusedByName(String values, String named) {
        Programs.Result result = Chart.template(values);

        assertThat(result.status()).isNotZero();
        assertThat(result.errors()).contains(named);
    }

    @Test
    void eachSecretGoesOnlyToTheServicesThatNeedIt() {
        Chart chart = Chart.render("", "outside", "additions");

        assertThat(seeing(chart, "model-keys")).containsExactly("agent-runtime");
        assertThat(seeing(chart, "admin-key")).containsExactly("config");
        assertThat(seeing(chart, "encryption-key")).containsExactly("config");
        assertThat(seeing(chart, "admin-password")).containsExactly("gateway");
        assertThat(seeing(chart, "database")).containsExactly("config", "agent-runtime", "mcp-bridge", "eval");
        assertThat(seeing(chart, "proxy")).containsExactly("agent-runtime", "mcp-bridge");
        assertThat(seeing(chart, "*.tools.corp.example,localhost"))
                .as("who may call sidecars")
                .containsExactly("mcp-bridge");
        assertThat(SERVICES)
                .noneMatch(service ->
                        chart.podOf(service).path("enableServiceLinks").asBoolean(true));
    }

    @Test
    void onlyTheGatewayIsOpenToAll() {
        Chart chart = Chart.render("");

        assertThat(chart.all("NetworkPolicy"))
                .hasSize(4)
                .filteredOn(policy -> policy.at("/spec/ingress")
                        .valueStream()
                        .anyMatch(rule -> rule.path("from").isEmpty()))
                .singleElement()
                .satisfies(policy -> assertThat(policy.at("/spec/podSelector/matchLabels/app.kubernetes.io~1component")
                                .asText())
                        .isEqualTo("gateway"));
        assertThat(chart.one("NetworkPolicy", "rookery-services").at("/spec/podSelector/matchExpressions/0/values"))
                .map(JsonNode::asText)
                .containsExactlyInAnyOrderElementsOf(SERVICES);
    }

    @Test
    void theOperatorsGetWhatTheServicesAndTheRepositoryName() throws IOException {
        Chart chart = Chart.render("", "operators");
        Path observability = Stack.CHECKOUT.resolve("deploy/observability");
        String database = chart.all("Cluster").get(0).at("/metadata/name").asText();
        String kafka = chart.all("Kafka").get(0).at("/metadata/name").asText();
        String user = chart.all("KafkaUser").get(0).at("/metadata/name").asText();

        assertThat(chart.podOf("config").findValuesAsText("name"))
                .contains(database + "-app", database + "-ca", kafka + "-cluster-ca-cert", user);
        assertThat(chart.secrets()).isEmpty();
        assertThat(seeing(chart, "ROOKERY_KAFKA_REPLICATION_FACTOR")).containsExactly("config");
        assertThat(chart.one("Deployment", "rookery-agent-runtime").path("spec").has("replicas"))
                .as("an upgrade would undo KEDA's scaling")
                .isFalse();
        assertThat(chart.one("PrometheusRule", "rookery-alerts").path("spec"))
                .isEqualTo(
                        Chart.YAML.readTree(observability.resolve("alerts.yaml").toFile()));
        assertThat(chart.one("ConfigMap", "rookery-dashboards")
                        .at("/data/rookery-agents.json")
                        .asText())
                .isEqualTo(Files.readString(observability.resolve("dashboards/agents.json")));
    }

    private static List<String> seeing(Chart chart, String text) {
        return SERVICES.stream()
                .filter(service -> chart.podOf(service).toString().contains('"' + text + '"'))
                .toList();
    }
}
