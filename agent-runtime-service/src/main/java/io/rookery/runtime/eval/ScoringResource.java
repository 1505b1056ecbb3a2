package io.rookery.runtime.eval;

import io.rookery.contracts.eval.Regression;
import io.rookery.contracts.eval.Transcripts;
import io.rookery.runtime.outbox.Outbox;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;

/** What eval-service asks and reports in its own name. */
@Path("/internal/projects/{project}")
public class ScoringResource {

    private final Conversations conversations;
    private final Outbox outbox;

    ScoringResource(Conversations conversations, Outbox outbox) {
        this.conversations = conversations;
        this.outbox = outbox;
    }

    @GET
    @Path("/runs/{id}/turns")
    @Operation(hidden = true)
    public Uni<Transcripts.Turns> turns(@RestPath UUID project, @RestPath UUID id, @RestQuery int limit) {
        return conversations.upTo(project, id, limit);
    }

    @POST
    @Path("/regressions")
    @Operation(hidden = true)
    public Uni<Void> alert(@RestPath UUID project, Regression regression) {
        return outbox.add(project, AlertCarrier.NAME, "the alerts of project " + project, null, regression);
    }
}
