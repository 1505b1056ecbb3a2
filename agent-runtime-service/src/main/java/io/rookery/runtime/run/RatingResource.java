package io.rookery.runtime.run;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.run.Rating;
import io.rookery.contracts.run.RunStatus;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Ids;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Thumbs up and down. A rating is part of its run, and so is exported and erased with it. */
@Path("/api/v1/projects/{project}/runs/{id}/rating")
@Tag(name = "Evals")
public class RatingResource {

    private final Viewers viewers;
    private final Pool database;

    RatingResource(Viewers viewers, Pool database) {
        this.viewers = viewers;
        this.database = database;
    }

    @PUT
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

    private static void requireCompleted(List<Row> rows) {
        if (rows.isEmpty()) {
            throw ProblemException.notFound("run");
        }
        if (RunStatus.of(rows.get(0).getString("status")) != RunStatus.COMPLETED) {
            throw new ProblemException(409, "not_completed", "The run has given no answer to rate.");
        }
    }
}
