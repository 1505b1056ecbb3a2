package io.rookery.runtime.run;

import io.rookery.contracts.http.Page;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/ratings")
@Tag(name = "Evals")
public class RatingSumsResource {

    private final Viewers viewers;
    private final Pool database;

    public record RevisionRatings(int revision, int up, int down) {}

    RatingSumsResource(Viewers viewers, Pool database) {
        this.viewers = viewers;
        this.database = database;
    }

    @GET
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
}
