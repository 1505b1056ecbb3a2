package io.rookery.system.support;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A process and its children, stopped as by a long pause or a lost network, until this is closed. */
public final class Freeze implements AutoCloseable {
    private final List<ProcessHandle> frozen = new ArrayList<>();

    private Freeze() {}

    public static Freeze of(Stack stack, String name, int replica) {
        ProcessHandle process =
                ProcessHandle.of(stack.process(name, replica).pid()).orElseThrow();
        Freeze freeze = new Freeze();
        // The parent first, or it could start a child unseen.
        freeze.stop(List.of(process));
        freeze.stop(process.descendants().toList());
        return freeze;
    }

    @Override
    public void close() {
        signal("CONT", frozen);
    }

    private void stop(List<ProcessHandle> processes) {
        frozen.addAll(processes);
        signal("STOP", processes);
    }

    private static void signal(String name, List<ProcessHandle> processes) {
        if (!processes.isEmpty()) {
            Programs.run(
                    "",
                    "sh",
                    "-c",
                    "kill -" + name + " "
                            + processes.stream()
                                    .map(process -> Long.toString(process.pid()))
                                    .collect(Collectors.joining(" ")));
        }
    }
}
