package io.rookery.system.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Stack;
import io.rookery.system.support.Unchecked;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Helm renders from {@code k8s/}, for a release named rookery. */
public record Chart(List<JsonNode> resources) {

    static final Path HOME = Stack.CHECKOUT.resolve("k8s");
    static final YAMLMapper YAML = new YAMLMapper();

    /** The values are YAML, and win over those of the files in {@code k8s/examples}. */
    public static Chart render(String values, String... examples) {
        Programs.Result result = template(values, examples);
        assertThat(result.status()).as(result.errors()).isZero();
        return parse(result.output());
    }

    static Programs.Result template(String values, String... examples) {
        return Programs.run(
                values,
                Stream.concat(Stream.of("helm", "template", "rookery"), arguments(examples))
                        .toArray(String[]::new));
    }

    /** The chart, these examples, and the values on the standard input. */
    static Stream<String> arguments(String... examples) {
        return Stream.concat(
                Stream.of(HOME.toString()),
                Stream.concat(Stream.of(examples).map(name -> HOME + "/examples/" + name + ".yaml"), Stream.of("-"))
                        .map(file -> "--values=" + file));
    }

    static Chart parse(String manifests) {
        return new Chart(
                Unchecked.get(() -> YAML.readerFor(JsonNode.class)
                                .<JsonNode>readValues(manifests)
                                .readAll())
                        .stream()
                        .filter(JsonNode::isObject)
                        .toList());
    }

    List<JsonNode> all(String kind) {
        return resources.stream()
                .filter(resource -> resource.path("kind").asText().equals(kind))
                .toList();
    }

    JsonNode one(String kind, String name) {
        return all(kind).stream()
                .filter(resource -> resource.at("/metadata/name").asText().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The chart has no " + kind + " " + name));
    }

    JsonNode podOf(String service) {
        return one("Deployment", "rookery-" + service).at("/spec/template/spec");
    }

    /** Each secret's values, decoded. */
    public Map<String, Map<String, String>> secrets() {
        return all("Secret").stream()
                .collect(Collectors.toMap(secret -> secret.at("/metadata/name").asText(), Chart::valuesOf));
    }

    static Map<String, String> valuesOf(JsonNode secret) {
        return secret.path("data").properties().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        entry -> new String(
                                Base64.getDecoder().decode(entry.getValue().asText()), UTF_8)));
    }
}
