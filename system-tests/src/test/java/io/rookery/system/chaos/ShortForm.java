package io.rookery.system.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.Stack;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** {@code ./rookery chaos} in two rounds, on a stack that a test has: one with two runtimes, one gateway and one bridge. */
public final class ShortForm {
    private static final long SEED = 1;
    private static final int RUNS = 160;
    private static final Duration DOWN_TIME = Duration.ofSeconds(1);
    private static final List<List<Fault>> FAULTS = List.of(
            List.of(new Fault(Fault.Kind.EMPTY, "kafka", 1), new Fault(Fault.Kind.KILL, Fault.BRIDGE, 1)),
            List.of(new Fault(Fault.Kind.FREEZE, Fault.RUNTIME, 2)));

    private ShortForm() {}

    public static void assertPassesOn(Stack stack) {
        Consumer<String> progress = System.out::println;
        List<Round> rounds = Plan.of(new Random(SEED), RUNS, 1, FAULTS).rounds().stream()
                .map(round -> new Round(round.faults(), DOWN_TIME, round.before(), round.during(), round.after()))
                .toList();
        try (Trial trial = new Trial(stack, 1, new Plan(rounds, false), progress)) {
            Verdict verdict = Verdict.on(trial.run());

            assertThat(verdict.violations()).as("%s", verdict).isEmpty();
            assertThat(verdict.evidence().jobs()).hasSize(RUNS);
        }
    }
}
