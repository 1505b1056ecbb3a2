package io.rookery.eval.order;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.eval.EvalOrder;
import io.rookery.contracts.eval.EvalProgress;
import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.eval.EvalRunRequest;
import io.rookery.contracts.json.Json;
import io.rookery.eval.replay.Replays;
import io.rookery.eval.run.SuiteRuns;
import io.rookery.eval.suite.Suites;
import io.rookery.eval.work.Editors;
import io.rookery.eval.work.Evaluation;
import io.rookery.eval.work.Evaluations;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** What the gateway asks for a caller who starts an eval run or a replay, and waits for it. */
@Path("/acting/projects/{project}")
public class OrderResource {

    private final Editors editors;
    private final Suites suites;
    private final SuiteRuns runs;
    private final Replays replays;
    private final Evaluations evaluations;

    OrderResource(Editors editors, Suites suites, SuiteRuns runs, Replays replays, Evaluations evaluations) {
        this.editors = editors;
        this.suites = suites;
        this.runs = runs;
        this.replays = replays;
        this.evaluations = evaluations;
    }

    @POST
    @Path("/evals/{suite}/runs")
    @Operation(hidden = true)
    public Uni<EvalProgress> run(@RestPath String project, @RestPath String suite, EvalOrder order) {
        Integer asked =
                Json.MAPPER.convertValue(order.request(), EvalRunRequest.class).revision();
        return editors.of(project)
                .map(editor -> Evaluations.idOf(order, editor.caller()))
                .chain(id -> evaluations.once(
                        id,
                        order.project().id(),
                        known -> known.suite().equals(suite) && (asked == null || asked == known.revision()),
                        () -> begin(id, order.project(), suite, asked)))
                .map(Evaluation::progress);
    }

    @POST
    @Path("/replays")
    @Operation(hidden = true)
    public Uni<EvalProgress> replay(@RestPath String project, EvalOrder order) {
        return editors.of(project)
                .chain(editor -> replays.begin(editor.caller(), order))
                .map(Evaluation::progress);
    }

    @GET
    @Path("/evaluations/{id}")
    @Operation(hidden = true)
    public Uni<EvalProgress> progress(@RestPath String project, @RestPath UUID id) {
        return editors.of(project)
                .chain(editor -> evaluations.find(editor.project().id(), id))
                .map(Evaluation::progress);
    }

    private Uni<Evaluation> begin(UUID id, ProjectHead project, String name, @Nullable Integer asked) {
        return suites.read(project.id(), name)
                .invoke(Suites.Stored::existing)
                .chain(suite -> editors.revision(project, asked)
                        .chain(revision -> runs.begin(id, project, suite, revision, EvalRun.EvalCause.REQUEST)));
    }
}
