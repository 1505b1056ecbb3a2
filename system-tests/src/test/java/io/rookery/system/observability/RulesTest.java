package io.rookery.system.observability;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.rookery.contracts.json.Json;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesTest {
    @Test
    void promtoolAcceptsTheRulesAndTheDashboardsQueries(@TempDir Path directory) throws IOException {
        List<Map<String, String>> asRules = Shipped.dashboardQueries().stream()
                .map(query -> Map.of("record", "panel", "expr", query))
                .toList();
        Path panels = Files.writeString(
                directory.resolve("panels.json"),
                Json.write(Map.of("groups", List.of(Map.of("name", "panels", "rules", asRules)))));

        assertThat(promtool(
                        "check",
                        "rules",
                        "--lint-fatal",
                        Shipped.FOLDER.resolve("alerts.yaml").toString()))
                .contains(Shipped.alerts().size() + " rules found");
        assertThat(promtool("check", "rules", "--lint=none", panels.toString()))
                .contains(asRules.size() + " rules found");
    }

    @Test
    void eachAlertIsSeenToFireAndHasARemedy() throws IOException {
        promtool("test", "rules", Shipped.FOLDER.resolve("alerts.test.yaml").toString());

        String expected = String.join(
                " ", Shipped.read(new YAMLMapper(), "alerts.test.yaml").findValuesAsText("labels"));
        String manual = Files.readString(Stack.CHECKOUT.resolve("docs/operations.md"));
        assertThat(Shipped.alerts())
                .isNotEmpty()
                .map(alert -> alert.required("alert").asText())
                .allSatisfy(name -> {
                    assertThat(expected).contains('"' + name + '"');
                    assertThat(manual).contains("`" + name + "`");
                });
    }

    private static String promtool(String... arguments) {
        Programs.Result result = Programs.run(
                "", Stream.concat(Stream.of("promtool"), Stream.of(arguments)).toArray(String[]::new));
        assertThat(result.status())
                .as("promtool said:%n%s%s", result.output(), result.errors())
                .isZero();
        return result.output();
    }
}
