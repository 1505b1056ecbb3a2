package io.rookery.bridge.connection;

import io.rookery.bridge.oauth.Authority;
import io.rookery.bridge.oauth.Grant;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.tool.ConnectionSteps;
import io.rookery.kit.http.Ids;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.projectfile.spec.AuthSpec;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

/** Takes the tokens for which the gateway has exchanged a user's sign-in. The sign-in's own token never comes here. */
@Path("/acting/projects/{projectId}/exchanged/{server}")
public class ExchangeResource {
    private static final AuthSpec EXCHANGE =
            new AuthSpec(AuthSpec.Type.EXCHANGE, null, null, null, null, null, List.of());

    private final CurrentCaller currentCaller;
    private final ConnectionRows rows;

    ExchangeResource(CurrentCaller currentCaller, ConnectionRows rows) {
        this.currentCaller = currentCaller;
        this.rows = rows;
    }

    @PUT
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(hidden = true)
    public Uni<Void> keep(@RestPath String projectId, @RestPath String server, ConnectionSteps.Exchanged exchanged) {
        Caller caller = currentCaller.get();
        Authority authority = new Authority(Ids.parse(projectId, "project"), server, exchanged.url(), EXCHANGE, null);
        if (!caller.mayEnter(authority.project())) {
            throw ProblemException.notFound("project");
        }
        return rows.put(
                        Holding.of(authority, caller),
                        authority.binding(),
                        new Grant(exchanged.token(), exchanged.expiresAt(), null, null),
                        true)
                .replaceWithVoid();
    }
}
