package io.rookery.runtime.run;

import io.rookery.contracts.http.Page;
import io.rookery.contracts.run.Run;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/runs")
@Tag(name = "Runs")
public class RunResource {
    private final Viewers viewers;
    private final RunQueries runs;

    private final Reviews reviews;

    RunResource(Viewers viewers, RunQueries runs, Reviews reviews) {
        this.reviews = reviews;
        this.viewers = viewers;
        this.runs = runs;
    }

    @GET
    @Operation(operationId = "listRuns", summary = "List your runs, newest first")
    public Uni<Page<Run>> list(
            @RestPath String project,
            @BeanParam RunSearch search,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String cursor) {
        UUID session = search.sessionId();
        return viewers.in(project)
                .chain(viewer ->
                        session == null ? Uni.createFrom().item(viewer) : reviews.ofSession(viewer, session, "runs"))
                .chain(viewer -> runs.list(viewer, search, Paging.of(limit, cursor)));
    }

    @GET
    @Path("/{id}")
    @Operation(operationId = "getRun", summary = "Read a run")
    public Uni<Run> get(@RestPath String project, @RestPath String id) {
        return viewers.in(project)
                .chain(viewer -> reviews.ofRun(viewer, Ids.parse(id, "run"), "run"))
                .chain(viewer -> runs.find(viewer, Ids.parse(id, "run")))
                .map(RunRow::run);
    }
}
