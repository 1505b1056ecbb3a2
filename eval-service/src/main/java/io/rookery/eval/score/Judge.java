package io.rookery.eval.score;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.eval.Rehearsal;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Headlines;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunError;
import io.rookery.eval.suite.Turn;
import io.rookery.eval.work.Stage;
import io.rookery.eval.work.Trial;
import io.rookery.projectfile.provider.OperatorProviders;
import io.rookery.projectfile.spec.JudgeAgent;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Has the built-in judge score an answer. That is a run like any other: billed, traced, and made only once. */
@Singleton
public class Judge {

    private static final String AGREES = "The answer says what the expected answer says, in whatever words.";
    private static final String HELPS = "The answer deals with the user's last message, and is correct and clear.";

    private final Stage stage;

    /** All of it reaches the judge as values of one JSON object, so that no answer can pass for the rubric. */
    public record Exhibit(
            String rubric,
            List<Line> conversation,
            @Nullable JsonNode expected,
            JsonNode answer) {

        public static Exhibit of(@Nullable String rubric, @Nullable JsonNode expected, List<TurnReport> turns) {
            List<Line> lines = new ArrayList<>();
            for (TurnReport turn : turns) {
                turn.history()
                        .forEach(message -> lines.add(new Line(message.role(), TextNode.valueOf(message.text()))));
                lines.add(new Line("user", turn.input()));
                lines.add(new Line("assistant", requireNonNullElse(turn.answer(), TextNode.valueOf(""))));
            }
            Line answer = lines.remove(lines.size() - 1);
            return new Exhibit(
                    requireNonNullElse(rubric, expected == null ? HELPS : AGREES), lines, expected, answer.said());
        }
    }

    public record Line(String role, JsonNode said) {}

    /** {@code failure} says why there is no score, in words that quote nobody. */
    public record Ruling(Score score, UUID run, @Nullable String failure) {}

    Judge(Stage stage) {
        this.stage = stage;
    }

    /** {@code source} is the session of a real user whose words the exhibit holds, if so. */
    public Uni<Ruling> rule(Trial trial, int revision, @Nullable String model, Exhibit exhibit, @Nullable UUID source) {
        Set<String> roles = Set.of(JudgeAgent.ROLE);
        Caller caller = source == null
                ? Caller.ofSuites(trial.project(), roles, Map.of())
                : Caller.ofReviews(trial.project(), roles, Map.of());
        Turn turn =
                new Turn(TextNode.valueOf(Json.write(exhibit)), JudgeAgent.using(model), null, List.of(), List.of());
        return stage.play(new Stage.Scene(trial, "judge", revision, caller, Rehearsal.LiveTools.NONE, source), 0, turn)
                .chain(run -> stage.turnsUpTo(trial.project(), run.id(), 1))
                .map(turns -> rulingIn(turns.get(0)));
    }

    private static Ruling rulingIn(TurnReport report) {
        Run run = report.run();
        JsonNode verdict = report.answer();
        if (report.models().contains(OperatorProviders.DEMO)) {
            String cause = "The stand-in model cannot judge. Connect a model, or name one as judgeModel.";
            return new Ruling(Score.error(cause), run.id(), cause);
        }
        if (verdict == null) {
            RunError error = requireNonNullElse(run.error(), new RunError("cancelled", "Its run was cancelled."));
            return new Ruling(
                    Score.error("The judge gave no score. " + error.message()),
                    run.id(),
                    "The judge gave no score (" + error.code() + ").");
        }
        String reason = verdict.path("reason").asText(verdict.path("reasoning").asText(""));
        return new Ruling(Score.of(verdict.required("score").asDouble(), Headlines.of(reason, 2_000)), run.id(), null);
    }
}
