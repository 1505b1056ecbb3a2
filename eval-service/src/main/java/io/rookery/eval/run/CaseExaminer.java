package io.rookery.eval.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.eval.CaseTry;
import io.rookery.contracts.eval.Rehearsal;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.eval.score.Costs;
import io.rookery.eval.score.Score;
import io.rookery.eval.score.Scorer;
import io.rookery.eval.score.Trajectory;
import io.rookery.eval.suite.Case;
import io.rookery.eval.suite.Turn;
import io.rookery.eval.work.Evaluation;
import io.rookery.eval.work.Examiner;
import io.rookery.eval.work.Kind;
import io.rookery.eval.work.Stage;
import io.rookery.eval.work.Trial;
import io.rookery.kit.http.Problems;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Has a case's conversation, and scores its last reply. */
@Singleton
class CaseExaminer implements Examiner {

    private static final int LONGEST_OUTPUT_KEPT = 8_000;
    private static final int MOST_STEPS_KEPT = 200;

    private final Stage stage;
    private final Scorer scorer;
    private final Conclusions conclusions;

    /** {@code asked} has its suite's settings filled in. */
    record Task(Case asked, Set<String> roles, Rehearsal.LiveTools liveTools, Scorer.Panel panel) {}

    CaseExaminer(Stage stage, Scorer scorer, Conclusions conclusions) {
        this.stage = stage;
        this.scorer = scorer;
        this.conclusions = conclusions;
    }

    @Override
    public Kind kind() {
        return Kind.SUITE;
    }

    @Override
    public Uni<Result> examine(Trial trial) {
        Task task = trial.taskAs(Task.class);
        Caller user =
                Caller.ofSuites(trial.project(), task.roles(), task.asked().user());
        List<Turn> script = task.asked().script();
        return converse(new Stage.Scene(trial, "case", trial.revision(), user, task.liveTools(), null), script, 0, null)
                .chain(last -> stage.turnsUpTo(trial.project(), last.id(), script.size()))
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .chain(turns -> scorer.score(trial, task.panel(), task.asked(), turns)
                        .onFailure(ProblemException::isRefusal)
                        .recoverWithItem(
                                refusal -> Score.error(Problems.of(refusal).detail()))
                        .map(score -> tryOf(score, turns)))
                .onFailure(CaseExaminer::isTeamsRefusal)
                .recoverWithItem(
                        refusal -> withoutRun(Score.of(0, Problems.of(refusal).detail())))
                .map(tried -> new Result(tried.score(), tried));
    }

    @Override
    public Object detailOfFailure(String cause) {
        return withoutRun(Score.error(cause));
    }

    @Override
    public Uni<?> conclude(Evaluation evaluation) {
        return conclusions.draw(evaluation);
    }

    /** Gives the last run, or the first that has given no answer. */
    private Uni<Run> converse(Stage.Scene scene, List<Turn> script, int next, @Nullable Run before) {
        Turn turn = script.get(next);
        // A message that names nobody is checked against the entry agent, which the case may never have met.
        boolean stays = before != null
                && turn.agent() == null
                && before.agent().equals(script.get(0).agent());
        Turn addressed = stays
                ? new Turn(turn.input(), script.get(0).agent(), turn.context(), turn.history(), turn.recordings())
                : turn;
        return stage.play(scene, next, addressed)
                .chain(run -> run.status() == RunStatus.COMPLETED && next + 1 < script.size()
                        ? converse(scene, script, next + 1, run)
                        : Uni.createFrom().item(run));
    }

    /** The revision has no such agent, keeps it from the case's roles, or does not take its input. */
    private static boolean isTeamsRefusal(Throwable failure) {
        return failure instanceof ProblemException refusal
                && Set.of(403, 422).contains(refusal.problem().status());
    }

    private static CaseTry tryOf(Score score, List<TurnReport> turns) {
        TurnReport last = turns.get(turns.size() - 1);
        JsonNode output = last.answer();
        return new CaseTry(
                score.value(),
                score.reason(),
                last.run().id(),
                output == null || Json.text(output).length() <= LONGEST_OUTPUT_KEPT
                        ? output
                        : TextNode.valueOf(Json.text(output).substring(0, LONGEST_OUTPUT_KEPT) + "…"),
                Trajectory.of(turns).stream().limit(MOST_STEPS_KEPT).toList(),
                turns.stream()
                        .flatMap(turn -> turn.unrecorded().stream())
                        .limit(MOST_STEPS_KEPT)
                        .toList(),
                Costs.of(turns),
                last.millis() / 1000.0);
    }

    private static CaseTry withoutRun(Score score) {
        return new CaseTry(score.value(), score.reason(), null, null, List.of(), List.of(), BigDecimal.ZERO, null);
    }
}
