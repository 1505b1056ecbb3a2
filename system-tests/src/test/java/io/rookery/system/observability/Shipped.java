package io.rookery.system.observability;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.rookery.contracts.json.Json;
import io.rookery.system.support.Stack;
import io.rookery.system.support.Unchecked;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules and dashboards under {@code deploy/observability}. */
final class Shipped {
    static final Path FOLDER = Stack.CHECKOUT.resolve("deploy/observability");

    private static final Pattern GROUPING = Pattern.compile("\\b(?:by|on) ?\\(([^)]*)\\)");
    private static final Pattern MATCHED_LABEL = Pattern.compile("(\\w+)(?:=|=~|!=|!~)\"");

    /** Any word that is neither an operator nor followed by a bracket, as functions are. */
    private static final Pattern SELECTOR =
            Pattern.compile("\\b(?!(?:and|or|unless)\\b)[a-z]\\w*+(?!\\s*\\()(\\{[^}]*})?");

    private Shipped() {}

    static List<JsonNode> alerts() {
        return read(new YAMLMapper(), "alerts.yaml").findParents("alert");
    }

    static JsonNode read(ObjectMapper mapper, String file) {
        return Unchecked.get(() -> mapper.readTree(FOLDER.resolve(file).toFile()));
    }

    /** With Grafana's variables filled in. */
    static List<String> dashboardQueries() {
        return dashboards()
                .flatMap(dashboard -> dashboard.findValuesAsText("expr").stream())
                .map(query -> query.replace("$__rate_interval", "1m")
                        .replace("$__range", "1h")
                        .replace("$project", ".*"))
                .toList();
    }

    static List<String> alertQueries() {
        return alerts().stream().map(alert -> alert.required("expr").asText()).toList();
    }

    static Stream<String> selectorsIn(String query) {
        return SELECTOR.matcher(GROUPING.matcher(query).replaceAll(""))
                .results()
                .map(MatchResult::group);
    }

    static Stream<String> labelsIn(String query) {
        return Stream.concat(
                GROUPING.matcher(query)
                        .results()
                        .flatMap(labels -> Stream.of(labels.group(1).split(", ?"))),
                MATCHED_LABEL.matcher(query).results().map(label -> label.group(1)));
    }

    private static Stream<JsonNode> dashboards() {
        return Stream.of("operations", "agents").map(name -> read(Json.MAPPER, "dashboards/" + name + ".json"));
    }
}
