package io.rookery.system.chaos;

import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.json.Json;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code ./rookery chaos}. */
@CommandLine.Command(
        name = "./rookery chaos",
        description =
                "Starts an instance of its own, breaks it under load, and checks that no work was lost or repeated.",
        sortOptions = false,
        exitCodeOnExecutionException = ChaosCommand.NO_VERDICT)
public final class ChaosCommand implements Callable<Integer> {
    static final int NO_VERDICT = 2;

    private static final int REPLICAS = 2;
    private static final int LEAST_RUNS_IN_A_ROUND = 10;
    private static final int MOST_RUNS_IN_A_ROUND = 1_000;

    @Option(names = "--seed", paramLabel = "N", description = "Decides the load and the faults. Default: a new one.")
    private long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(names = "--runs", paramLabel = "N", description = "Default: 200 for each round; 60 with --rolling.")
    private Integer runs;

    @Option(
            names = "--faults",
            paramLabel = "FAULT",
            split = ",",
            description = "Only these, in this order, such as kill:kafka,freeze:agent-runtime. Default: each once.")
    private List<String> faults = new ArrayList<>();

    @Option(names = "--rolling", description = "No faults: restart each process of each service in turn, with SIGTERM.")
    private boolean rolling;

    @Option(names = "--keep", description = "Keep the logs and the evidence, as after a violation.")
    private boolean keep;

    // The script acts on it.
    @Option(names = "--no-build", description = "Run what was built last, even if it is stale.")
    boolean noBuild;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this.")
    boolean help;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    private final Instant began = Instant.now();
    private volatile boolean interrupted;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new ChaosCommand()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Plan plan = plan();
        Stack stack = Stack.named("chaos").withEvals();
        Fault.REPLICATED.forEach(service -> stack.replicas(service, REPLICAS));
        Thread onSignal = new Thread(() -> abandon(stack));
        Runtime.getRuntime().addShutdownHook(onSignal);
        int status = NO_VERDICT;
        try {
            status = judge(stack, plan).passed() ? 0 : 1;
        } catch (RuntimeException | AssertionError e) {
            say("There is no verdict: " + e);
        }
        if (!interrupted) {
            stack.close();
            Runtime.getRuntime().removeShutdownHook(onSignal);
            if (status == 0 && !keep) {
                stack.erase();
            } else {
                System.out.println("The logs and the evidence are in " + stack.data());
            }
        }
        return status;
    }

    private Verdict judge(Stack stack, Plan plan) throws IOException {
        say("Seed %d, %d runs. Starting an instance in %s"
                .formatted(seed, plan.jobs().size(), stack.data()));
        stack.start().awaitFirstRun();
        try (Trial trial = new Trial(stack, REPLICAS, plan, this::say)) {
            Verdict verdict = Verdict.on(trial.run());
            Files.write(stack.data().resolve("evidence.json"), Json.bytes(verdict));
            System.out.println("\n" + verdict + " (seed " + seed + ")");
            return verdict;
        }
    }

    private Plan plan() {
        if (rolling && !faults.isEmpty()) {
            throw mistake("--rolling takes no --faults.");
        }
        Random random = new Random(seed);
        List<Fault> chosen = rolling ? Fault.rollingRestart() : Fault.all(random);
        if (!faults.isEmpty()) {
            List<Fault> known = chosen;
            chosen = faults.stream().map(name -> find(name, known)).toList();
        } else if (!rolling) {
            Collections.shuffle(chosen, random);
        }
        int rounds = chosen.size();
        int count = requireNonNullElse(runs, rounds * (rolling ? 60 : 200));
        if (count < rounds * LEAST_RUNS_IN_A_ROUND || count > rounds * MOST_RUNS_IN_A_ROUND) {
            throw mistake("For these faults, --runs must be from %d to %d."
                    .formatted(rounds * LEAST_RUNS_IN_A_ROUND, rounds * MOST_RUNS_IN_A_ROUND));
        }
        return Plan.of(random, count, REPLICAS, chosen.stream().map(List::of).toList());
    }

    private Fault find(String name, List<Fault> known) {
        return known.stream()
                .filter(fault -> fault.name().equals(name))
                .findFirst()
                .orElseThrow(() -> mistake("'%s' is not a fault: use %s."
                        .formatted(name, known.stream().map(Fault::name).collect(Collectors.joining(", ")))));
    }

    private CommandLine.ParameterException mistake(String message) {
        return new CommandLine.ParameterException(command.commandLine(), message);
    }

    private void abandon(Stack stack) {
        say("Stopping");
        interrupted = true;
        stack.erase();
    }

    private void say(String news) {
        if (!interrupted) {
            Duration time = Duration.between(began, Instant.now());
            System.out.printf("%2d:%02d  %s%n", time.toMinutes(), time.toSecondsPart(), news);
        }
    }
}
