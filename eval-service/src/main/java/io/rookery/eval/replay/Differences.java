package io.rookery.eval.replay;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.eval.Replay;
import io.rookery.contracts.json.Json;
import io.rookery.eval.score.Costs;
import io.rookery.eval.work.Evaluation;
import io.rookery.eval.work.Trial;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The sums of a replay, which count conversations. See {@link Replay}. */
record Differences(
        int answersChanged,
        int routesChanged,
        int unrecorded,
        int errors,
        @Nullable BigDecimal costBefore,
        @Nullable BigDecimal costAfter) {

    static final Differences NONE = new Differences(0, 0, 0, 0, null, null);

    /** Those that have been replayed. */
    static List<Replay.ReplayedConversation> conversationsOf(List<Trial.Kept> trials) {
        return trials.stream()
                .filter(trial -> trial.result() != null)
                .map(trial -> {
                    ReplayExaminer.Compared compared =
                            Json.read(requireNonNull(trial.result()), ReplayExaminer.Compared.class);
                    return new Replay.ReplayedConversation(
                            Json.read(trial.subject(), ReplayExaminer.Task.class)
                                    .number(),
                            compared.turns(),
                            compared.error());
                })
                .toList();
    }

    static Differences of(List<Replay.ReplayedConversation> conversations) {
        List<Replay.ReplayedTurn> turns =
                conversations.stream().flatMap(each -> each.turns().stream()).toList();
        return new Differences(
                count(conversations, Replay.ReplayedTurn::answerChanged),
                count(conversations, Replay.ReplayedTurn::routeChanged),
                count(conversations, turn -> !turn.unrecorded().isEmpty()),
                (int) conversations.stream()
                        .filter(each -> each.error() != null)
                        .count(),
                Costs.sum(turns.stream().map(turn -> turn.before().cost())),
                Costs.sum(turns.stream().map(turn -> turn.after().cost())));
    }

    Replay in(Evaluation replay, List<Replay.ReplayedConversation> conversations) {
        return new Replay(
                replay.id(),
                replay.revision(),
                replay.status(),
                replay.done(),
                replay.total(),
                answersChanged,
                routesChanged,
                unrecorded,
                errors,
                costBefore,
                costAfter,
                replay.createdAt(),
                replay.endedAt(),
                conversations);
    }

    private static int count(List<Replay.ReplayedConversation> conversations, Predicate<Replay.ReplayedTurn> having) {
        return (int) conversations.stream()
                .filter(each -> each.turns().stream().anyMatch(having))
                .count();
    }
}
