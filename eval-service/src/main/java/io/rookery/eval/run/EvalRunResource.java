package io.rookery.eval.run;

import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.json.StorableText;
import io.rookery.eval.suite.Suites;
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
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/evals/{suite}/runs")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Evals")
public class EvalRunResource {

    private final Editors editors;
    private final Suites suites;
    private final SuiteRuns runs;
    private final Evaluations evaluations;
    private final Workers workers;

    EvalRunResource(Editors editors, Suites suites, SuiteRuns runs, Evaluations evaluations, Workers workers) {
        this.editors = editors;
        this.suites = suites;
        this.runs = runs;
        this.evaluations = evaluations;
        this.workers = workers;
    }

    @GET
    @Operation(operationId = "listEvalRuns", summary = "List a suite's runs, newest first")
    public Uni<Page<EvalRun>> list(
            @RestPath String project,
            @RestPath String suite,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String cursor) {
        return editors.of(project)
                .chain(editor -> suites.settingsOf(editor.project().id(), suite))
                .chain(found -> evaluations.list(
                        found.project(), Kind.SUITE, suite, Paging.of(limit, cursor), SuiteRuns::inBrief));
    }

    @GET
    @Path("/{id}")
    @Operation(operationId = "getEvalRun", summary = "Read an eval run")
    public Uni<EvalRun> get(
            @RestPath String project,
            @RestPath String suite,
            @RestPath String id,
            @RestQuery @Parameter(description = "false leaves them out, for following its progress") @Nullable
                    String cases) {
        return find(editors.of(project), suite, id)
                .chain(run -> "false".equals(cases) ? Uni.createFrom().item(SuiteRuns.inBrief(run)) : runs.inFull(run));
    }

    @POST
    @Path("/{id}/cancel")
    @Operation(operationId = "cancelEvalRun", summary = "Stop an eval run, which then gives no verdict")
    public Uni<EvalRun> cancel(@RestPath String project, @RestPath String suite, @RestPath String id) {
        return find(editors.of(project), suite, id)
                .call(run -> evaluations.cancel("id = ?", run.id()))
                .invoke(workers::wake)
                .chain(run -> evaluations.find(run.project(), run.id()))
                .chain(runs::inFull);
    }

    private Uni<Evaluation> find(Uni<Editors.Editor> editor, String suite, String id) {
        return editor.chain(found -> evaluations.find(found.project().id(), Kind.SUITE, StorableText.of(suite), id));
    }
}
