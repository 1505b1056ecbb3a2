package io.rookery.system.observability;

import io.rookery.system.support.Api;
import io.rookery.system.support.Metrics;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sets a stack up as an operator who watches it would, and reads what it then gives out. */
public final class Observed implements AutoCloseable {
    static final int NAMES_OF_A_PROJECT = 3;

    private static final int SERVICES = 5;
    private static final int PORTS = 2 * SERVICES;

    final Collector collector = new Collector();

    /** Below the ports that other tests take. */
    private final int firstPort = ThreadLocalRandom.current()
            .ints(11_000, 12_000 - PORTS)
            .filter(first -> IntStream.range(first, first + PORTS).allMatch(Observed::isFree))
            .findFirst()
            .orElseThrow();

    private TracedTeam team;

    public Stack setUp(Stack stack) {
        return stack.environment("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url())
                .environment("OTEL_BSP_SCHEDULE_DELAY", "200")
                // Only what comes with a sampled parent is traced, which spares the stack's other tests the cost.
                .environment("OTEL_TRACES_SAMPLER", "parentbased_always_off")
                .environment("LOG_FORMAT", "json")
                .environment("LOG_LEVEL", "debug")
                .environment("ROOKERY_METRICS_PORT", Integer.toString(firstPort))
                .environment("ROOKERY_METRICS_MAX_NAMES", Integer.toString(10 * NAMES_OF_A_PROJECT));
    }

    /** For a test that is about to kill the runtime once: {@link Traces} then needs no crash of its own. */
    public void beginTracedRun(Stack stack) {
        teamOn(stack);
    }

    TracedTeam teamOn(Stack stack) {
        if (team == null) {
            team = new TracedTeam(stack).begin(collector);
        }
        return team;
    }

    Api metricsPort(int offset) {
        return Api.at("http://127.0.0.1:" + (firstPort + offset));
    }

    /** Of each service's first replica, and of the bridge's second. */
    Metrics scrape() {
        return Metrics.parse(IntStream.of(0, 1, 2, 3, 4, SERVICES + 3)
                .mapToObj(offset -> metricsPort(offset).get("/metrics").ok().body())
                .collect(Collectors.joining("\n")));
    }

    Metrics scrapeRuntime() {
        return Metrics.parse(metricsPort(2).get("/metrics").ok().body());
    }

    @Override
    public void close() {
        if (team != null) {
            team.close();
        }
        collector.close();
    }

    private static boolean isFree(int port) {
        try {
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
