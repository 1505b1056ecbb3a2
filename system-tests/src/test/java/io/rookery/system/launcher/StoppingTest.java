package io.rookery.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.Await;
import io.rookery.system.support.OwnStack;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

@OwnStack
class StoppingTest {
    /** As a terminal starts a command: in a process group of its own, and open to Ctrl-C. */
    private static final List<String> AS_FROM_A_TERMINAL =
            List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; setpgrp; exec @ARGV");

    @Test
    void ctrlCLeavesNothingRunning() throws IOException, InterruptedException {
        Programs.require("perl");
        try (Stack stack = Stack.named("ctrl-c")) {
            Path terminal = stack.data().resolve("terminal.txt");
            ProcessBuilder up = stack.up().redirectErrorStream(true).redirectOutput(terminal.toFile());
            up.command().addAll(0, AS_FROM_A_TERMINAL);
            Process launcher = up.start();
            Await.value(
                    "the launcher to be ready",
                    Duration.ofMinutes(5),
                    () -> Files.readString(terminal),
                    said -> said.contains("Stop it with Ctrl-C"));
            List<ProcessHandle> processes = Processes.of(stack);

            Programs.run("", "perl", "-e", "kill '-INT', " + launcher.pid());

            assertThat(launcher.waitFor(2, TimeUnit.MINUTES)).isTrue();
            Processes.awaitGone(processes);
            assertThat(Files.readString(terminal)).endsWith("Stopped\n").doesNotContain("starting it again");
        }
    }

    @Test
    void upAndDownBothClearAwayWhatAKilledLauncherLeft() {
        try (Stack stack = Processes.withoutServices(Stack.named("orphans")).start()) {
            stack.query("create table kept as select 'still here' as note");

            List<ProcessHandle> first = Processes.of(stack);
            stack.kill("launcher", 1);
            stack.start();
            Processes.awaitGone(first);
            assertThat(stack.query("select note from kept")).containsExactly("still here");

            List<ProcessHandle> second = Processes.of(stack);
            stack.kill("launcher", 1);
            assertThat(Programs.run("", stack.command("status")).output())
                    .contains("The launcher is gone", "./rookery down");
            stack.stop();
            Processes.awaitGone(second);
        }
    }
}
