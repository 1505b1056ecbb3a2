package io.rookery.eval.online;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.eval.Completion;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.json.Json;
import io.rookery.eval.suite.Suites;
import io.rookery.eval.work.Editors;
import io.rookery.eval.work.Trial;
import io.rookery.eval.work.Trials;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/evals/{suite}/scores")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Evals")
public class OnlineScoreResource {

    private final Editors editors;
    private final Suites suites;
    private final Trials trials;

    /**
     * What the judge has made of a live run.
     *
     * @param judgeRun its output holds the reason, for a reviewer to read
     */
    public record OnlineScore(
            UUID run,
            int revision,
            String agent,
            Instant at,
            @Nullable Double score,
            @Nullable UUID judgeRun,
            @Nullable String error) {}

    OnlineScoreResource(Editors editors, Suites suites, Trials trials) {
        this.editors = editors;
        this.suites = suites;
        this.trials = trials;
    }

    @GET
    @Operation(
            operationId = "listOnlineScores",
            summary = "List the scores of the live runs that a suite has sampled, newest first")
    public Uni<Page<OnlineScore>> list(
            @RestPath String project,
            @RestPath String suite,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String cursor) {
        Paging paging = Paging.of(limit, cursor);
        return editors.of(project)
                .chain(editor -> suites.settingsOf(editor.project().id(), suite))
                .chain(found -> trials.where(
                        """
                        id in (select newest.id from evaluations e, lateral (
                                   select id from trials where evaluation = e.id and result is not null and position < ?
                                   order by position desc limit ?) newest
                               where project = ? and kind = 'sample' and suite = ?)
                        order by position desc limit ?""",
                        paging.start(Long::parseLong, Long.MAX_VALUE),
                        paging.rowsToRead(),
                        found.project(),
                        suite,
                        paging.rowsToRead()))
                .map(kept -> paging.page(kept, Trial.Kept::position, OnlineScoreResource::scoreOf));
    }

    private static OnlineScore scoreOf(Trial.Kept trial) {
        Completion run = Json.read(trial.subject(), Completion.class);
        SampleExaminer.Judged judged = Json.read(requireNonNull(trial.result()), SampleExaminer.Judged.class);
        return new OnlineScore(
                run.run(),
                run.revision().number(),
                run.agent(),
                trial.createdAt(),
                judged.score(),
                judged.judgeRun(),
                judged.error());
    }
}
