package io.rookery.system.chaos;

import io.rookery.system.support.Await;
import io.rookery.system.support.Freeze;
import io.rookery.system.support.Stack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One thing that is done to one process, and undone. It is written as {@code kill:agent-runtime}. */
record Fault(Kind kind, String process, int replica) {
    static final String GATEWAY = "gateway";
    static final String RUNTIME = "agent-runtime";
    static final String BRIDGE = "mcp-bridge";
    static final List<String> REPLICATED = List.of(GATEWAY, RUNTIME, BRIDGE);
    static final List<String> SERVICES = List.of("config", "eval", GATEWAY, RUNTIME, BRIDGE);
    static final List<String> STORES = List.of("kafka", "postgresql");

    /** Past the 8 s after which a runtime's partitions move. */
    private static final Duration RUNTIME_FREEZE = Duration.ofSeconds(10);
    /** Past the 30 s for which a runtime waits for a silent bridge, and the 2 s in which another then makes sure. */
    private static final Duration BRIDGE_FREEZE = Duration.ofSeconds(34);

    private static final String ORPHANED_STEPS = """
            select 1 from runtime.runs r join runtime.journal j on j.session = r.session and j.seq = r.last_seq
            where r.active and j.records -> -1 ->> 'worker' in
                (select id from runtime.replicas where seen_at < now() - interval '6 seconds')""";

    enum Kind {
        /** SIGKILL. */
        KILL,
        /** SIGSTOP, and later SIGCONT. */
        FREEZE,
        /** SIGKILL, and Kafka's data is deleted. */
        EMPTY,
        /** SIGTERM. */
        RESTART
    }

    /** Every fault that can be asked for by name, on a replica that {@code random} chooses. */
    static List<Fault> all(Random random) {
        List<Fault> faults = new ArrayList<>();
        BiConsumer<Kind, String> add = (kind, process) ->
                faults.add(new Fault(kind, process, REPLICATED.contains(process) ? 1 + random.nextInt(2) : 1));
        Stream.concat(SERVICES.stream(), STORES.stream()).forEach(process -> add.accept(Kind.KILL, process));
        add.accept(Kind.EMPTY, "kafka");
        add.accept(Kind.FREEZE, RUNTIME);
        add.accept(Kind.FREEZE, BRIDGE);
        return faults;
    }

    static List<Fault> rollingRestart() {
        return SERVICES.stream()
                .flatMap(service -> IntStream.rangeClosed(1, REPLICATED.contains(service) ? 2 : 1)
                        .mapToObj(replica -> new Fault(Kind.RESTART, service, replica)))
                .toList();
    }

    String name() {
        return kind.name().toLowerCase(Locale.ROOT) + ":" + process;
    }

    /** Only then may the model be told that a call's outcome is unknown. */
    boolean interruptsCalls() {
        return process.equals(BRIDGE) && kind != Kind.RESTART;
    }

    /** Where the process records a call before it makes it. */
    Optional<String> table() {
        return kind == Kind.RESTART
                ? Optional.empty()
                : Optional.ofNullable(Map.of(RUNTIME, "runtime.journal", BRIDGE, "bridge.calls")
                        .get(process));
    }

    Duration leastTime() {
        if (kind != Kind.FREEZE) {
            return Duration.ZERO;
        }
        return process.equals(RUNTIME) ? RUNTIME_FREEZE : BRIDGE_FREEZE;
    }

    /** Gives the way to undo it, which returns when the process is ready. */
    Runnable strike(Stack stack) {
        switch (kind) {
            case FREEZE -> {
                return Freeze.of(stack, process, replica)::close;
            }
            case KILL -> stack.kill(process, replica);
            case EMPTY -> stack.emptyKafka();
            case RESTART -> stack.terminate(process, replica);
        }
        return () -> stack.revive(process, replica);
    }

    /** However slow the machine, a frozen runtime wakes to find its steps taken over. */
    void awaitEffect(Stack stack) {
        if (kind == Kind.FREEZE && process.equals(RUNTIME)) {
            Await.until(
                    "the frozen runtime's steps to be taken over",
                    () -> stack.query(ORPHANED_STEPS).isEmpty());
        }
    }

    @Override
    public String toString() {
        return name() + (REPLICATED.contains(process) ? " " + replica : "");
    }
}
