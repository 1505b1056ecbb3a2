package io.rookery.eval.score;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.rookery.contracts.config.RevisionRef;
import io.rookery.contracts.embedding.Embeddings;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Headlines;
import io.rookery.contracts.json.Json;
import io.rookery.eval.suite.Case;
import io.rookery.eval.work.Trial;
import io.rookery.kit.client.Services;
import io.rookery.kit.database.Failures;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Scores the last reply of a case's conversation. */
@Singleton
public class Scorer {

    private final Judge judge;
    private final Services services;

    /**
     * The models that score.
     *
     * @param revision whose providers serve them: the live one, so that a draft cannot choose its own examiner
     */
    public record Panel(
            int revision,
            @Nullable String judgeModel,
            @Nullable String embeddingModel) {}

    Scorer(Judge judge, Services services) {
        this.judge = judge;
        this.services = services;
    }

    /** {@code asked} has its suite's settings filled in. Call it off the event loop. */
    public Uni<Score> score(Trial trial, Panel panel, Case asked, List<TurnReport> turns) {
        TurnReport last = turns.get(turns.size() - 1);
        JsonNode output = last.answer();
        if (output == null) {
            return known(Comparisons.ofFailure(last.run().error()));
        }
        Optional<Score> over = Comparisons.overCeiling(asked, Costs.of(turns), last.millis() / 1000.0);
        if (over.isPresent() || !asked.hasStandard()) {
            return known(over.orElse(Score.of(1, "")));
        }
        JsonNode expected = requireNonNullElse(asked.expected(), NullNode.getInstance());
        return switch (requireNonNull(asked.method())) {
            case EXACT -> known(Comparisons.exact(expected, output));
            case CONTAINS -> known(Comparisons.contains(expected, output));
            case REGEX -> known(Comparisons.regex(expected, output));
            case SCHEMA -> known(Comparisons.schema(expected, output));
            case TRAJECTORY -> known(Trajectory.score(expected, Trajectory.of(turns)));
            case SEMANTIC -> similarity(trial, panel, Json.text(expected), Json.text(output));
            case JUDGE ->
                judge.rule(
                                trial,
                                panel.revision(),
                                panel.judgeModel(),
                                Judge.Exhibit.of(asked.rubric(), asked.expected(), turns),
                                null)
                        .map(Judge.Ruling::score);
        };
    }

    private Uni<Score> similarity(Trial trial, Panel panel, String expected, String reply) {
        if (reply.isBlank()) {
            return known(Score.of(0, "The reply is empty."));
        }
        Embeddings.Request request = new Embeddings.Request(
                new RevisionRef(trial.project(), panel.revision()),
                panel.embeddingModel(),
                List.of(expected, Headlines.of(reply, Embeddings.MAX_TEXT_LENGTH / 2)));
        return Failures.<Embeddings>outlast(
                        "get embeddings",
                        () -> services.bridge()
                                .call(Caller.SERVICE, HttpMethod.POST, "/internal/embeddings", request)
                                .map(answer -> Json.read(answer.getBytes(), Embeddings.class)))
                .map(found -> Comparisons.cosine(
                        found.vectors().get(0), found.vectors().get(1)));
    }

    private static Uni<Score> known(Score score) {
        return Uni.createFrom().item(score);
    }
}
