package io.rookery.runtime.trace;

import io.rookery.kit.http.Ids;
import io.rookery.runtime.run.Reviews;
import io.rookery.runtime.run.Viewers;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api/v1/projects/{project}/runs/{id}/steps/{step}")
@Tag(name = "Runs")
public class StepResource {
    private final Viewers viewers;
    private final Reviews reviews;
    private final StepDetails details;

    StepResource(Viewers viewers, Reviews reviews, StepDetails details) {
        this.viewers = viewers;
        this.reviews = reviews;
        this.details = details;
    }

    @GET
    @Operation(operationId = "getStep", summary = "Read one span of a trace in full; editors also get what was sent")
    public Uni<StepDetail> get(@RestPath String project, @RestPath String id, @RestPath String step) {
        int number = step.matches("\\d{1,9}") ? Integer.parseInt(step) : -1;
        return viewers.in(project)
                .chain(viewer -> reviews.ofRun(viewer, Ids.parse(id, "run"), "step"))
                .chain(viewer -> details.of(viewer, Ids.parse(id, "run"), number));
    }
}
