package io.rookery.runtime.run;

import io.rookery.contracts.http.Page;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.run.Rating;
import io.rookery.contracts.run.RunStatus;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Thumbs up and down. A rating is part of its run, and so is exported and erased with it. */
@Path("/api/v1/projects/{project}")
@Tag(name = "Evals")
public class RatingResource {

    private final Viewers viewers;
    private final Pool database;

    public record RevisionRatings(int revision, int up, int down) {}

    RatingResource(Viewers viewers, Pool database) {
        this.viewers = viewers;
        this.database = database;
    }

    @PUT
    @Path("/runs/{id}/rating")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(operationId = "rateRun", summary = "Rate the answer of a run of yours, or take that back with null")
    public Uni<Void> rate(@RestPath String project, @RestPath String id, Rating.@Nullable RatingRequest request) {
        if (request == null) {
            throw ProblemException.invalid("The body is empty. Send {\"rating\": \"up\"}, \"down\" or null.");
        }
        Rating rating = request.rating();
        return viewers.in(project)
                .chain(viewer -> Statement.rows(
                        database,
                        """
                        update runs set rating = case when status = 'completed' then ? end
                        where id = ? and project = ? and owner = any(?) returning status""",
                        rating == null ? null : rating.label(),
                        Ids.parse(id, "run"),
                        viewer.project(),
                        viewer.ownerArray()))
                .invoke(RatingResource::requireCompleted)
                .replaceWithVoid();
    }

    @GET
    @Path("/ratings")
    @Operation(operationId = "listRatings", summary = "Count the ratings of each revision's runs, newest first")
    public Uni<Page<RevisionRatings>> list(
            @RestPath String project, @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
        Paging paging = Paging.of(limit, cursor);
        return viewers.in(project)
                .invoke(viewer -> viewer.caller().requireEditor("count ratings"))
                .chain(viewer -> Statement.rows(
                        database,
                        """
                        select revision, count(*) filter (where rating = 'up')::int as up, count(*) filter (where rating = 'down')::int as down
                        from runs where project = ? and rating is not null and revision < ?
                        group by revision order by revision desc limit ?""",
                        viewer.project(),
                        paging.start(Integer::parseInt, Integer.MAX_VALUE),
                        paging.rowsToRead()))
                .map(rows -> paging.page(
                        rows,
                        row -> row.getInteger("revision"),
                        row -> new RevisionRatings(
                                row.getInteger("revision"), row.getInteger("up"), row.getInteger("down"))));
    }

    private static void requireCompleted(List<Row> rows) {
        if (rows.isEmpty()) {
            throw ProblemException.notFound("run");
        }
        if (RunStatus.of(rows.get(0).getString("status")) != RunStatus.COMPLETED) {
            throw new ProblemException(409, "not_completed", "The run has given no answer to rate.");
        }
    }
}
