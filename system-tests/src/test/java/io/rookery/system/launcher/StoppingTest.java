package io.rookery.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.OwnStack;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Stack;
import java.util.List;
import org.junit.jupiter.api.Test;

@OwnStack
class StoppingTest {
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
