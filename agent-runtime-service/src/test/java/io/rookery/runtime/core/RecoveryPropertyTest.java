package io.rookery.runtime.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.NumberedEvent;
import io.rookery.contracts.run.RunStatus;
import io.rookery.runtime.core.fork.Fork;
import io.rookery.runtime.core.frame.Conversation;
import io.rookery.runtime.core.frame.Frame;
import io.rookery.runtime.core.frame.Opening;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.Step;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.Memory;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.SessionState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random teams, with fixed seeds: however a session is interrupted or pestered, it comes to the same end. */
@Execution(ExecutionMode.CONCURRENT)
class RecoveryPropertyTest {
    private static final int SEEDS = 40;

    static IntStream seeds() {
        return IntStream.range(0, SEEDS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aJournalCutAtAnyRecordLeadsToTheSameEnd(int seed) {
        World world = new World(seed, seed % 2 == 0);
        Scenario whole = undisturbed(world);

        for (int cut = 0; cut <= whole.journal.size(); cut++) {
            Scenario recovered = Scenario.recovered(whole.spec, whole.journal.subList(0, cut));
            takeOver(recovered);
            finish(world, recovered, inputs -> inputs.get(0), null);

            // Equal records also mean that no finished step was made again.
            assertThat(withoutDispatches(recovered))
                    .as("cut after %d records", cut)
                    .isEqualTo(withoutDispatches(whole));
            assertThat(recovered.state.memory()).isEqualTo(whole.state.memory());
            assertThat(recovered.events)
                    .map(NumberedEvent::event)
                    .isEqualTo(whole.events.stream().map(NumberedEvent::event).toList());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void repeatedAndLateInputsChangeNothing(int seed) {
        World world = new World(seed, seed % 2 == 0);
        Scenario pestered = new Scenario(world.spec());

        finish(world, pestered, inputs -> inputs.get(0), new Random(seed));

        assertThat(pestered.journal).isEqualTo(undisturbed(world).journal);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theOrderInWhichParallelStepsEndDoesNotMatter(int seed) {
        World world = new World(seed, false);
        Scenario shuffled = new Scenario(world.spec());
        Random random = new Random(seed);

        finish(world, shuffled, inputs -> inputs.get(random.nextInt(inputs.size())), random);

        assertThat(shuffled.state.memory()).isEqualTo(undisturbed(world).state.memory());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSnapshotAfterAnyRunStandsForAllBeforeIt(int seed) {
        World world = new World(seed, true);
        Scenario whole = undisturbed(world);

        for (int cut = 1; cut < whole.journal.size(); cut++) {
            if (whole.journal.get(cut - 1) instanceof JournalRecord.Ended) {
                Memory memory = Scenario.recovered(whole.spec, whole.journal.subList(0, cut))
                        .state
                        .memory();
                Scenario restored = new Scenario(whole.spec);
                restored.state = new SessionState(Json.read(Json.write(memory), Memory.class), null);
                finish(world, restored, inputs -> inputs.get(0), null);

                assertThat(restored.journal).isEqualTo(whole.journal.subList(cut, whole.journal.size()));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void inputsThatComeBeforeTheirTimeChangeNothing(int seed) {
        World world = new World(seed, seed % 2 == 0);
        Scenario whole = undisturbed(world);
        Scenario hurried = new Scenario(whole.spec);

        for (int i = 0; i < whole.inputs.size(); i++) {
            for (Input later : whole.inputs.subList(i + 1, whole.inputs.size())) {
                if (isEarly(hurried.state, later)) {
                    assertThat(hurried.give(later).records()).as("%s", later).isEmpty();
                }
            }
            hurried.give(whole.inputs.get(i));
        }

        assertThat(hurried.journal).isEqualTo(whole.journal);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aForkFromAnyStepThatChangesNothingComesToTheSameEnd(int seed) {
        World world = new World(seed, false);
        Scenario whole = undisturbed(world);
        Memory before = memoryBeforeLastRun(whole);

        for (Node step : whole.run().nodes()) {
            Fork fork = Fork.of(before, whole.run(), step.id(), whole.spec);
            Scenario forked = new Scenario(whole.spec);
            forked.give(Scenario.forked(whole.run().assignment(), fork));
            finish(world, forked, inputs -> inputs.get(0), null);

            assertThat(forked.state.memory().turns())
                    .as("from %s", step)
                    .isEqualTo(whole.state.memory().turns());
            assertThat(forked.state.memory().outputs())
                    .isEqualTo(whole.state.memory().outputs());
            long reused = fork.nodes().stream()
                    .filter(node -> node.frame() instanceof Step)
                    .count();
            assertThat(forked.journal)
                    .filteredOn(
                            record -> record instanceof JournalRecord.Opened opened && opened.frame() instanceof Step)
                    .hasSize((int) (whole.run().nodes().stream()
                                    .filter(node -> node.frame() instanceof Step)
                                    .count()
                            - reused));
        }
    }

    @Test
    void aRetryKeepsEveryAnswerOfTheFailedRunAndComesToAnEnd() {
        List<Integer> failed = seeds().filter(
                        seed -> undisturbed(new World(seed, true)).run().status() == RunStatus.FAILED)
                .boxed()
                .toList();

        assertThat(failed).hasSizeGreaterThan(5).allSatisfy(seed -> {
            World world = new World(seed, true);
            Scenario whole = undisturbed(world);
            if (((Conversation) whole.run().root().frame()).opening() instanceof Opening.Joined) {
                return;
            }
            Fork fork = Fork.ofFailed(memoryBeforeLastRun(whole), whole.run(), whole.spec);
            Scenario retried = new Scenario(whole.spec);
            retried.give(Scenario.forked(whole.run().assignment(), fork));
            finish(world, retried, inputs -> inputs.get(0), null);

            assertThat(answersIn(fork.nodes())).isEqualTo(answersIn(whole.run().nodes()));
            assertThat(retried.run().status().isFinal()).isTrue();
        });
    }

    private static List<Outcome> answersIn(List<Node> nodes) {
        return nodes.stream()
                .filter(node -> node.frame() instanceof Step && node.hasAnswered())
                .map(Node::outcome)
                .filter(outcome -> !(outcome instanceof Outcome.Unfit))
                .toList();
    }

    private static Memory memoryBeforeLastRun(Scenario whole) {
        int start = IntStream.range(0, whole.journal.size())
                .filter(i -> whole.journal.get(i) instanceof JournalRecord.Started)
                .max()
                .orElseThrow();
        return Scenario.recovered(whole.spec, whole.journal.subList(0, start))
                .state
                .memory();
    }

    @Test
    void theSeedsReachEveryKindOfInput() {
        assertThat(seeds().mapToObj(seed -> undisturbed(new World(seed, seed % 2 == 0)))
                        .flatMap(session -> session.inputs.stream())
                        .<Class<?>>map(Input::getClass)
                        .distinct())
                // Lost steps are reported at every cut of the journal.
                .containsAll(Stream.of(Input.class.getPermittedSubclasses())
                        .filter(kind -> kind != Input.StepLost.class)
                        .toList());
    }

    @Test
    void theSeedsReachEveryKindOfFrameAndEnding() {
        List<Scenario> sessions = seeds().mapToObj(seed -> undisturbed(new World(seed, seed % 2 == 0)))
                .toList();

        assertThat(sessions.stream()
                        .flatMap(session -> session.journal.stream())
                        .flatMap(record -> record instanceof JournalRecord.Opened opened
                                ? Stream.of(opened.frame().getClass().getName())
                                : Stream.empty()))
                .containsAll(Arrays.stream(
                                Frame.class.getAnnotation(JsonSubTypes.class).value())
                        .map(type -> type.value().getName())
                        .toList());
        assertThat(sessions.stream().flatMap(session -> session.eventTypes().stream()))
                .contains("run.completed", "run.failed", "run.cancelled", "run.waiting", "agent.handoff");
    }

    private static Scenario undisturbed(World world) {
        Scenario team = new Scenario(world.spec());
        finish(world, team, inputs -> inputs.get(0), null);
        assertThat(team.eventTypes())
                .filteredOn(type -> type.matches("run\\.(completed|failed|cancelled)"))
                .hasSize(World.MESSAGES);
        return team;
    }

    /** Whether what the input is about has yet to come: its turn, its run, or its step, request or mail. */
    private static boolean isEarly(SessionState state, Input input) {
        if (input instanceof Input.Start) {
            return !state.isIdle();
        }
        if (input instanceof Input.Steer || input instanceof Input.Interrupt) {
            return state.isIdle();
        }
        JsonNode fields = Json.MAPPER.valueToTree(input);
        if (state.isIdle()
                || !fields.path("run").asText().equals(state.lastRun().id().toString())) {
            return true;
        }
        if (input instanceof Input.StepEnded ended) {
            return ended.frame() >= state.lastRun().nodes().size();
        }
        String waits = Json.write(state.lastRun().waitingNodes());
        return Stream.of("/request", "/id", "/mail", "/reply/inReplyTo")
                .map(pointer -> fields.at(pointer).asText())
                .anyMatch(id -> !waits.contains(id));
    }

    /** Reports each step of the dead replica as lost, twice over. */
    private static void takeOver(Scenario team) {
        if (team.state.isIdle()) {
            return;
        }
        // The shell commits whole decisions. A cut inside one needs some input to go on, and a repeated one will do.
        team.give(new Input.Start(team.run().assignment()));
        for (Node step : team.run().openSteps()) {
            if (!team.worker.equals(step.worker())) {
                Input lost = new Input.StepLost(team.run().id(), step.id(), step.dispatches());
                assertThat(team.give(lost).effects()).containsExactly(new Effect.Perform(step.id()));
                assertThat(team.give(lost).effects()).isEmpty();
            }
        }
    }

    private static void finish(World world, Scenario team, Function<List<Input>, Input> choice, Random repeats) {
        List<Input> given = new ArrayList<>();
        for (List<Input> inputs = world.inputs(team); !inputs.isEmpty(); inputs = world.inputs(team)) {
            Input input = choice.apply(inputs);
            assertThat(team.give(input).records()).isNotEmpty();
            given.add(input);
            if (repeats != null) {
                for (Input repeat : List.of(input, given.get(repeats.nextInt(given.size())))) {
                    Decision decision = team.give(repeat);
                    assertThat(decision.records()).isEmpty();
                    assertThat(decision.effects()).isEmpty();
                }
            }
        }
        assertThat(team.state.memory().runs()).isEqualTo(World.MESSAGES);
    }

    private static List<JournalRecord> withoutDispatches(Scenario team) {
        return team.journal.stream()
                .filter(record -> !(record instanceof JournalRecord.Dispatched))
                .toList();
    }
}
