package io.rookery.eval.online;

import io.rookery.eval.score.Judge;
import io.rookery.eval.work.Evaluation;
import io.rookery.eval.work.Examiner;
import io.rookery.eval.work.Kind;
import io.rookery.eval.work.Stage;
import io.rookery.eval.work.Trial;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Has the judge score a live run. Its reason may quote the user, so it stays in the judge's own run. */
@Singleton
class SampleExaminer implements Examiner {

    private static final int TURNS_SHOWN = 5;

    private final Stage stage;
    private final Judge judge;

    record Task(UUID run, @Nullable String rubric, @Nullable String judgeModel) {}

    record Judged(
            @Nullable Double score,
            @Nullable UUID judgeRun,
            @Nullable String error) {}

    SampleExaminer(Stage stage, Judge judge) {
        this.stage = stage;
        this.judge = judge;
    }

    @Override
    public Kind kind() {
        return Kind.SAMPLE;
    }

    @Override
    public Uni<Result> examine(Trial trial) {
        Task task = trial.taskAs(Task.class);
        return stage.turnsUpTo(trial.project(), task.run(), TURNS_SHOWN)
                .chain(turns -> judge.rule(
                        trial,
                        trial.revision(),
                        task.judgeModel(),
                        Judge.Exhibit.of(task.rubric(), null, turns),
                        turns.get(0).run().session()))
                .map(ruling -> new Result(
                        ruling.score().value(), new Judged(ruling.score().value(), ruling.run(), ruling.failure())));
    }

    @Override
    public Object detailOfFailure(String cause) {
        return new Judged(null, null, cause);
    }

    @Override
    public Uni<?> conclude(Evaluation evaluation) {
        throw new IllegalStateException("A sample never ends");
    }
}
