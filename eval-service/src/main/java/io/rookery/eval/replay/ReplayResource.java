package io.rookery.eval.replay;

import io.rookery.contracts.eval.Replay;
import io.rookery.contracts.http.Page;
import io.rookery.eval.work.Editors;
import io.rookery.eval.work.Evaluation;
import io.rookery.eval.work.Evaluations;
import io.rookery.eval.work.Kind;
import io.rookery.eval.work.Workers;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/replays")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Evals")
public class ReplayResource {

    private final Editors editors;
    private final Replays replays;
    private final Evaluations evaluations;
    private final Workers workers;

    ReplayResource(Editors editors, Replays replays, Evaluations evaluations, Workers workers) {
        this.editors = editors;
        this.replays = replays;
        this.evaluations = evaluations;
        this.workers = workers;
    }

    @GET
    @Operation(operationId = "listReplays", summary = "List the replays, newest first")
    public Uni<Page<Replay>> list(
            @RestPath String project, @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
        return editors.of(project)
                .chain(editor -> evaluations.list(
                        editor.project().id(), Kind.REPLAY, "", Paging.of(limit, cursor), Replays::inBrief));
    }

    @GET
    @Path("/{id}")
    @Operation(operationId = "getReplay", summary = "Read what has changed in each conversation of a replay")
    public Uni<Replay> get(@RestPath String project, @RestPath String id) {
        return editors.of(project).chain(editor -> find(editor, id)).chain(replays::inFull);
    }

    @GET
    @Path("/{id}/conversations/{number}")
    @Operation(
            operationId = "getReplayedWords",
            summary = "Read a replayed conversation beside the real one, if you may read that")
    public Uni<Page<Replays.ReplayedWords>> words(
            @RestPath String project, @RestPath String id, @RestPath String number) {
        return editors.of(project)
                .chain(editor -> find(editor, id).chain(replay -> replays.wordsOf(editor, replay, number)))
                .map(turns -> new Page<>(turns, null));
    }

    @POST
    @Path("/{id}/cancel")
    @Operation(operationId = "cancelReplay", summary = "Stop a replay")
    public Uni<Replay> cancel(@RestPath String project, @RestPath String id) {
        return editors.of(project)
                .chain(editor -> find(editor, id))
                .call(replay -> evaluations.cancel("id = ?", replay.id()))
                .invoke(workers::wake)
                .chain(replay -> evaluations.find(replay.project(), replay.id()))
                .chain(replays::inFull);
    }

    private Uni<Evaluation> find(Editors.Editor editor, String id) {
        return evaluations.find(editor.project().id(), Kind.REPLAY, "", id);
    }
}
