package io.rookery.launcher.services;

import io.rookery.launcher.instance.Installation;
import io.rookery.launcher.instance.Ports;
import io.rookery.launcher.process.Probes;
import io.rookery.launcher.process.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rookery's own services as programs to run. */
public final class Services {
    private final Installation installation;
    private final Ports ports;
    private final Map<Service, Integer> replicas;
    private final ServiceEnvironment environment;
    private final List<String> javaOptions;

    public Services(
            Installation installation,
            Ports ports,
            Map<Service, Integer> replicas,
            ServiceEnvironment environment,
            List<String> javaOptions) {
        this.installation = installation;
        this.ports = ports;
        this.replicas = replicas;
        this.environment = environment;
        this.javaOptions = javaOptions;
    }

    public String gatewayUrl() {
        return urlOf(Service.GATEWAY, 1);
    }

    public List<Program> replicasOf(Service service) {
        return numbersOf(service).mapToObj(replica -> program(service, replica)).toList();
    }

    private Program program(Service service, int replica) {
        Map<String, String> variables = environment.of(service);
        variables.put("QUARKUS_HTTP_HOST", Ports.HOST);
        variables.put(
                "QUARKUS_HTTP_PORT", Integer.toString(ports.portOf(Program.label(service.processName(), replica))));
        environment
                .metricsPort(service, replica)
                .ifPresent(port -> variables.put(ServiceEnvironment.METRICS_PORT, port.toString()));
        variables.putIfAbsent("ROOKERY_PUBLIC_URL", gatewayUrl());
        variables.put("ROOKERY_CONFIG_URL", urlsOf(Service.CONFIG));
        variables.put("ROOKERY_RUNTIME_URL", urlsOf(Service.RUNTIME));
        variables.put("ROOKERY_BRIDGE_URL", urlsOf(Service.BRIDGE));
        variables.put("ROOKERY_EVAL_URL", urlsOf(Service.EVAL));
        Path jar = installation.resolve(service.module()).resolve("quarkus-run.jar");
        String url = urlOf(service, replica);
        return new Program(
                service.processName(),
                replica,
                url,
                service.command(jar, javaOptions),
                variables,
                () -> Probes.answersOk(url + "/q/health/ready"),
                () -> {});
    }

    private String urlsOf(Service service) {
        return numbersOf(service).mapToObj(replica -> urlOf(service, replica)).collect(Collectors.joining(","));
    }

    private String urlOf(Service service, int replica) {
        return "http://" + ports.addressOf(Program.label(service.processName(), replica));
    }

    private IntStream numbersOf(Service service) {
        return IntStream.rangeClosed(1, replicas.getOrDefault(service, 1));
    }
}
