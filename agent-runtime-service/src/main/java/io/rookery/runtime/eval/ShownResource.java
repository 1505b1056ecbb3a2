package io.rookery.runtime.eval;

import io.rookery.contracts.eval.Transcripts;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.runtime.run.Reviews;
import io.rookery.runtime.run.RunQueries;
import io.rookery.runtime.run.Viewers;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;

/** What eval-service asks in an editor's name, because that person is shown the answer or chooses it. */
@Path("/acting/projects/{project}")
public class ShownResource {

    private final Viewers viewers;
    private final Reviews reviews;
    private final RunQueries runs;
    private final Conversations conversations;

    ShownResource(Viewers viewers, Reviews reviews, RunQueries runs, Conversations conversations) {
        this.viewers = viewers;
        this.reviews = reviews;
        this.runs = runs;
        this.conversations = conversations;
    }

    @GET
    @Path("/runs/{id}/turns")
    @Operation(hidden = true)
    public Uni<Transcripts.Turns> turnsShown(@RestPath String project, @RestPath UUID id) {
        return viewers.in(project)
                .chain(viewer -> reviews.ofRun(viewer, id, "turns"))
                .call(viewer -> runs.find(viewer, id))
                .chain(viewer -> conversations.upTo(viewer.project(), id, TurnReport.MAX_TURNS));
    }

    @GET
    @Path("/conversations")
    @Operation(hidden = true)
    public Uni<Transcripts.Latest> toReplay(@RestPath String project, @RestQuery int limit) {
        return viewers.in(project)
                .chain(viewer -> conversations
                        .latest(viewer, limit)
                        .call(latest -> Multi.createFrom()
                                .iterable(latest.runs())
                                .call(run -> reviews.ofRun(viewer, run, "replay"))
                                .onItem()
                                .ignoreAsUni()));
    }
}
