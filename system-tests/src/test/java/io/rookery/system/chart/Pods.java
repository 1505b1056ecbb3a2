package io.rookery.system.chart;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.Api;
import io.rookery.system.support.LoopbackServer;
import io.rookery.system.support.Response;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Does a kubelet's work without containers: it runs the images' entrypoint with the variables and files of a rendered pod.
 * Nothing is added or changed but addresses, which lead to loopback, and the paths of mounts.
 */
public final class Pods implements AutoCloseable {

    /** What the launcher's stacks run with: a test's processes live too briefly to repay more. */
    public static final String QUICK_JAVA =
            "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:MetaspaceSize=128m -Xms64m -Xmx512m"
                    + " -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

    private static final List<String> PROBES = List.of("startupProbe", "readinessProbe", "livenessProbe");

    private final Chart chart;
    private final Surroundings surroundings;
    private final Map<String, Daemon> running = new HashMap<>();
    private final Map<String, Integer> metricsPorts = new HashMap<>();

    /**
     * What the cluster has besides the chart.
     *
     * @param objects the values of each secret and ConfigMap, by its name
     * @param claims the folder of each persistent volume claim
     * @param ports where each service is to listen
     */
    public record Surroundings(
            Path home,
            Map<String, Map<String, String>> objects,
            Map<String, Path> claims,
            Map<String, Integer> ports) {}

    public Pods(Chart chart, Surroundings surroundings) {
        this.chart = chart;
        this.surroundings = surroundings;
    }

    public void start(String service, Path log) throws IOException {
        JsonNode pod = chart.podOf(service);
        JsonNode container = pod.at("/containers/0");
        Path image = Files.createDirectories(surroundings.home().resolve(service));
        Files.createSymbolicLink(image.resolve("start"), Stack.CHECKOUT.resolve("deploy/image/start"));
        Files.createSymbolicLink(
                image.resolve("service"), Stack.CHECKOUT.resolve(service + "-service/target/quarkus-app"));

        Map<String, String> variables = variablesOf(container);
        variables.put("TMPDIR", "/tmp");
        Map<String, String> translations = new HashMap<>();
        for (JsonNode mount : container.path("volumeMounts")) {
            translations.put(
                    mount.path("mountPath").asText(),
                    folderOf(pod, mount.path("name").asText(), image).toString());
        }
        surroundings.ports().keySet().forEach(other -> translations.put(addressInCluster(other), url(other)));
        // At the start of a value or of an option in it, so that paths of this machine are left alone.
        Pattern known = Pattern.compile(translations.keySet().stream()
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?<=^|sslrootcert=)(", ")")));
        variables.replaceAll((name, value) ->
                known.matcher(value).replaceAll(found -> Matcher.quoteReplacement(translations.get(found.group()))));
        metricsPorts.put(service, LoopbackServer.freePort());
        variables.replace("ROOKERY_METRICS_PORT", metricsPorts.get(service).toString());
        variables.put("QUARKUS_HTTP_HOST", "127.0.0.1");
        variables.put("QUARKUS_HTTP_PORT", surroundings.ports().get(service).toString());
        variables.put("PATH", Path.of(System.getProperty("java.home"), "bin") + ":" + System.getenv("PATH"));

        ProcessBuilder builder = new ProcessBuilder(image.resolve("start").toString()).directory(image.toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        running.put(service, new Daemon(builder, log));
    }

    public String url(String service) {
        return "http://127.0.0.1:" + surroundings.ports().get(service);
    }

    public Api metrics(String service) {
        return Api.at("http://127.0.0.1:" + metricsPorts.get(service));
    }

    /** Waits until the service is not ready, and gives this reason. */
    public void awaitUnready(String service, String reason) {
        running.get(service).await(service + " to say: " + reason, () -> {
            Response answer = probe(service, "readinessProbe");
            return answer.status() == 503 && answer.body().contains(reason);
        });
    }

    /** Waits until every probe of every pod passes. */
    public void awaitReady() {
        running.forEach((service, daemon) -> PROBES.forEach(probe -> daemon.await(
                service + "'s " + probe, () -> probe(service, probe).status() == 200)));
    }

    @Override
    public void close() {
        running.values().forEach(Daemon::close);
        running.clear();
    }

    private Response probe(String service, String probe) {
        return Api.at(url(service))
                .get(chart.podOf(service)
                        .at("/containers/0/" + probe + "/httpGet/path")
                        .asText());
    }

    private String addressInCluster(String service) {
        JsonNode found = chart.one("Service", "rookery-" + service);
        return "http://" + found.at("/metadata/name").asText() + ":" + found.at("/spec/ports/0/port");
    }

    private Map<String, String> variablesOf(JsonNode container) {
        Map<String, String> variables = new HashMap<>();
        container.path("envFrom").forEach(source -> variables.putAll(object(source.path("secretRef"))));
        for (JsonNode variable : container.path("env")) {
            JsonNode secret = variable.at("/valueFrom/secretKeyRef");
            String value = secret.isMissingNode()
                    ? variable.required("value").textValue().replace("$$", "$")
                    : object(secret).get(secret.path("key").asText());
            if (value != null || !secret.path("optional").asBoolean()) {
                variables.put(variable.path("name").asText(), requireNonNull(value, variable::toString));
            }
        }
        return variables;
    }

    private Path folderOf(JsonNode pod, String name, Path parent) throws IOException {
        JsonNode volume = pod.path("volumes")
                .valueStream()
                .filter(candidate -> candidate.path("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
        if (volume.has("persistentVolumeClaim")) {
            return surroundings
                    .claims()
                    .get(volume.at("/persistentVolumeClaim/claimName").asText());
        }
        Path folder = Files.createDirectory(parent.resolve(name));
        for (JsonNode projection : volume.at("/projected/sources")) {
            JsonNode source = projection.iterator().next();
            for (JsonNode item : source.path("items")) {
                Files.writeString(
                        folder.resolve(item.path("path").asText()),
                        object(source).get(item.path("key").asText()));
            }
        }
        return folder;
    }

    private Map<String, String> object(JsonNode reference) {
        return requireNonNull(surroundings.objects().get(reference.path("name").asText()), reference::toString);
    }
}
