package io.rookery.eval.run;

import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.http.Page;
import io.rookery.eval.score.Score;
import io.rookery.eval.suite.Suites;
import io.rookery.eval.work.Editors;
import io.rookery.eval.work.Evaluation;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/evals/{suite}/history")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Evals")
public class HistoryResource {

    private static final String HISTORY = """
            select at as revision, last.*, judged, scored, score_sum from (
                select revision as at, coalesce(sum(done) filter (where kind = 'sample'), 0)::int as judged,
                       coalesce(sum(scored) filter (where kind = 'sample'), 0)::int as scored,
                       sum(score_sum) filter (where kind = 'sample') as score_sum
                from evaluations where project = ? and suite = ? and revision < ? and (status = 'completed' or kind = 'sample')
                group by revision order by revision desc limit ?) revisions
            left join lateral (
                select %s from evaluations where project = ? and suite = ? and revision = at and status = 'completed'
                order by position desc limit 1) last on true
            order by at desc""".formatted(Evaluation.COLUMNS);

    private final Editors editors;
    private final Suites suites;
    private final Pool database;

    /** {@code run} is the revision's latest completed eval run, without its cases. */
    public record RevisionScores(
            int revision, @Nullable EvalRun run, @Nullable OnlineScores online) {}

    /** Of the live runs that were sampled. {@code score} is the mean of those that are no {@code errors}. */
    public record OnlineScores(
            int judged, int errors, @Nullable Double score) {}

    HistoryResource(Editors editors, Suites suites, Pool database) {
        this.editors = editors;
        this.suites = suites;
        this.database = database;
    }

    @GET
    @Operation(operationId = "listSuiteHistory", summary = "List a suite's scores by revision, newest first")
    public Uni<Page<RevisionScores>> list(
            @RestPath String project,
            @RestPath String suite,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String cursor) {
        Paging paging = Paging.of(limit, cursor);
        return editors.of(project)
                .chain(editor -> suites.settingsOf(editor.project().id(), suite))
                .chain(found -> Statement.rows(
                        database,
                        HISTORY,
                        found.project(),
                        suite,
                        paging.start(Integer::parseInt, Integer.MAX_VALUE),
                        paging.rowsToRead(),
                        found.project(),
                        suite))
                .map(rows -> paging.page(rows, row -> row.getInteger("revision"), HistoryResource::scoresIn));
    }

    private static RevisionScores scoresIn(Row row) {
        int judged = row.getInteger("judged");
        int scored = row.getInteger("scored");
        return new RevisionScores(
                row.getInteger("revision"),
                row.getUUID("id") == null ? null : SuiteRuns.inBrief(Evaluation.of(row)),
                judged == 0
                        ? null
                        : new OnlineScores(
                                judged,
                                judged - scored,
                                scored == 0 ? null : Score.rounded(row.getDouble("score_sum") / scored)));
    }
}
