package io.rookery.eval.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.eval.EvalOrder;
import io.rookery.contracts.eval.RecordedCall;
import io.rookery.contracts.eval.Replay;
import io.rookery.contracts.eval.ReplayRequest;
import io.rookery.contracts.eval.Transcripts;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.json.StorableText;
import io.rookery.contracts.run.RunError;
import io.rookery.eval.work.Editors;
import io.rookery.eval.work.Evaluation;
import io.rookery.eval.work.Evaluations;
import io.rookery.eval.work.Kind;
import io.rookery.eval.work.Stage;
import io.rookery.eval.work.Trial;
import io.rookery.eval.work.Trials;
import io.rookery.eval.work.Workers;
import io.rookery.kit.client.Services;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Begins replays, and tells of them. Their words stay in the runtime, and are fetched for a reader who may see them. */
@Singleton
public class Replays {

    private static final int USUAL_COUNT = 20;
    private static final int MAX_COUNT = 200;
    private static final int SIDE_BY_SIDE = 16;

    private final Editors editors;
    private final Evaluations evaluations;
    private final Trials trials;
    private final Workers workers;
    private final Stage stage;
    private final Services services;

    /**
     * What was said in one turn.
     *
     * @param after null if the replayed run has failed, with {@code error}
     * @param recorded the calls that the real run made
     * @param unrecorded the calls that the replayed run attempted instead
     */
    public record ReplayedWords(
            JsonNode input,
            JsonNode before,
            @Nullable JsonNode after,
            @Nullable RunError error,
            List<RecordedCall> recorded,
            List<RecordedCall> unrecorded) {}

    Replays(Editors editors, Evaluations evaluations, Trials trials, Workers workers, Stage stage, Services services) {
        this.editors = editors;
        this.evaluations = evaluations;
        this.trials = trials;
        this.workers = workers;
        this.stage = stage;
        this.services = services;
    }

    public Uni<Evaluation> begin(Caller caller, EvalOrder order) {
        ReplayRequest wish = Json.MAPPER.convertValue(order.request(), ReplayRequest.class);
        int count = requireNonNullElse(wish.conversations(), USUAL_COUNT);
        if (count < 1 || count > MAX_COUNT) {
            throw ProblemException.invalid("conversations must be from 1 to " + MAX_COUNT + ".");
        }
        UUID id = Evaluations.idOf(order, caller);
        ProjectHead project = order.project();
        String latest = "/acting/projects/" + project.name() + "/conversations?limit=" + count;
        return evaluations.once(
                id,
                project.id(),
                known -> known.kind() == Kind.REPLAY
                        && Json.read(known.terms(), ReplayRequest.class).equals(wish),
                () -> editors.revision(project, wish.revision())
                        .map(revision -> new Evaluation.Planned(
                                id, project.id(), Kind.REPLAY, "", 0, revision, SIDE_BY_SIDE, null, wish))
                        .chain(planned -> services.runtime()
                                .get(caller, latest, Transcripts.Latest.class)
                                .chain(found -> evaluations.add(planned, trialsOf(id, found.runs()))))
                        .invoke(workers::wake));
    }

    static Replay inBrief(Evaluation replay) {
        return replay.outcomeAs(Differences.class).orElse(Differences.NONE).in(replay, List.of());
    }

    Uni<Replay> inFull(Evaluation replay) {
        return trials.of(replay)
                .map(Differences::conversationsOf)
                .map(found -> replay.outcomeAs(Differences.class)
                        .orElseGet(() -> Differences.of(found))
                        .in(replay, found));
    }

    /** Fails with a 404 problem unless the reader may see the real conversation. */
    Uni<List<ReplayedWords>> wordsOf(Editors.Editor reader, Evaluation replay, String number) {
        return trials.where("evaluation = ? and subject ->> 'number' = ?", replay.id(), StorableText.of(number))
                .map(kept -> Differences.conversationsOf(kept).stream()
                        .flatMap(conversation -> conversation.turns().stream())
                        .reduce((earlier, later) -> later)
                        .orElseThrow(() -> ProblemException.notFound("replayed conversation")))
                .chain(last -> stage.turnsShownTo(
                                reader.caller(), reader.project(), last.before().run())
                        .map(ReplayExaminer::answered)
                        .chain(before -> stage.turnsUpTo(
                                        replay.project(), last.after().run(), before.size())
                                .map(after -> IntStream.range(0, after.size())
                                        .mapToObj(turn -> wordsOf(before.get(turn), after.get(turn)))
                                        .toList())));
    }

    private static ReplayedWords wordsOf(TurnReport before, TurnReport after) {
        return new ReplayedWords(
                before.input(),
                requireNonNull(before.answer()),
                after.answer(),
                after.run().error(),
                before.calls(),
                after.unrecorded());
    }

    private static List<Trial.Planned> trialsOf(UUID replay, List<UUID> runs) {
        return IntStream.range(0, runs.size())
                .mapToObj(index -> new ReplayExaminer.Task(index + 1, runs.get(index)))
                .map(task -> new Trial.Planned(
                        Digests.derivedId(
                                "replayed", replay.toString(), task.run().toString()),
                        task,
                        task))
                .toList();
    }
}
