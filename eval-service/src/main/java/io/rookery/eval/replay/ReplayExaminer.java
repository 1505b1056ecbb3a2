package io.rookery.eval.replay;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.config.RevisionRef;
import io.rookery.contracts.eval.RecordedCall;
import io.rookery.contracts.eval.Rehearsal;
import io.rookery.contracts.eval.Replay;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.eval.suite.CaseFromRun;
import io.rookery.eval.work.Evaluation;
import io.rookery.eval.work.Examiner;
import io.rookery.eval.work.Kind;
import io.rookery.eval.work.Stage;
import io.rookery.eval.work.Trial;
import io.rookery.eval.work.Trials;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.database.Failures;
import io.rookery.projectfile.spec.ProjectSpec;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says a real conversation's messages again, as its user, with its tools answering as they did. No tool is called. */
@Singleton
class ReplayExaminer implements Examiner {

    private final Stage stage;
    private final Trials trials;
    private final ConfigCache config;

    /** {@code run} is the last one of the real conversation that is replayed. */
    record Task(int number, UUID run) {}

    record Compared(
            List<Replay.ReplayedTurn> turns, @Nullable String error) {}

    ReplayExaminer(Stage stage, Trials trials, ConfigCache config) {
        this.stage = stage;
        this.trials = trials;
        this.config = config;
    }

    static List<TurnReport> answered(List<TurnReport> turns) {
        return turns.stream()
                .filter(turn -> turn.run().status() == RunStatus.COMPLETED)
                .toList();
    }

    @Override
    public Kind kind() {
        return Kind.REPLAY;
    }

    @Override
    public Uni<Result> examine(Trial trial) {
        return stage.turnsUpTo(trial.project(), trial.taskAs(Task.class).run(), TurnReport.MAX_TURNS)
                .onItem()
                .transformToMulti(turns -> Multi.createFrom()
                        .range(0, answered(turns).size())
                        .onItem()
                        .transformToUniAndConcatenate(
                                number -> replay(trial, number, answered(turns).get(number))))
                .collect()
                .asList()
                .map(turns -> new Result(null, new Compared(turns, null)))
                .onFailure(ProblemException::isNotFound)
                .recoverWithItem(new Result(null, detailOfFailure("The conversation has been deleted.")));
    }

    @Override
    public Object detailOfFailure(String cause) {
        return new Compared(List.of(), cause);
    }

    @Override
    public Uni<?> conclude(Evaluation evaluation) {
        return trials.of(evaluation).map(kept -> Differences.of(Differences.conversationsOf(kept)));
    }

    private Uni<Replay.ReplayedTurn> replay(Trial trial, int number, TurnReport before) {
        return rolesOf(trial, before.caller())
                .map(roles -> new Stage.Scene(
                        trial,
                        "replay",
                        trial.revision(),
                        Caller.ofReviews(trial.project(), roles, before.caller().persona()),
                        Rehearsal.LiveTools.NONE,
                        before.run().session()))
                .chain(scene -> stage.play(scene, number, CaseFromRun.turnOf(before)))
                // What is wrong with an input is said by quoting it.
                .onFailure(ProblemException.hasCode("invalid_input"))
                .transform(refusal ->
                        new ProblemException(422, "invalid_input", "A message does not fit the agent's inputSchema."))
                .chain(run -> stage.turnsUpTo(trial.project(), run.id(), 1))
                .map(after -> compared(before, after.get(0)));
    }

    /** The administrator may use every agent without holding a role. */
    private Uni<Set<String>> rolesOf(Trial trial, Caller user) {
        return user.kind() != Caller.Kind.ADMINISTRATOR
                ? Uni.createFrom().item(user.roles())
                : Failures.<ProjectSpec>outlast(
                                "read a revision",
                                () -> config.revision(new RevisionRef(trial.project(), trial.revision())))
                        .map(spec -> spec.agents().values().stream()
                                .flatMap(agent -> agent.roles().stream())
                                .collect(Collectors.toSet()));
    }

    private static Replay.ReplayedTurn compared(TurnReport before, TurnReport after) {
        JsonNode answer = after.answer();
        return new Replay.ReplayedTurn(
                sideOf(before),
                sideOf(after),
                answer == null || !Json.same(requireNonNull(before.answer()), answer),
                !before.route().equals(after.route()),
                after.unrecorded().stream().map(RecordedCall::tool).toList());
    }

    private static Replay.ReplaySide sideOf(TurnReport turn) {
        Run run = turn.run();
        return new Replay.ReplaySide(
                run.id(),
                run.revision(),
                run.status(),
                turn.route(),
                run.usage().cost());
    }
}
