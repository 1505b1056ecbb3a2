package io.rookery.gateway.eval;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import io.rookery.contracts.eval.Replay;
import io.rookery.contracts.eval.ReplayRequest;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/api/v1/projects/{project}/replays")
@Produces(APPLICATION_JSON)
@Tag(name = "Evals")
public class ReplayResource {

    private final EvalOrders orders;

    ReplayResource(EvalOrders orders) {
        this.orders = orders;
    }

    @POST
    @Operation(operationId = "startReplay", summary = "Run the latest real conversations against a revision")
    @Parameter(name = "Idempotency-Key", in = ParameterIn.HEADER, schema = @Schema(type = SchemaType.STRING))
    @Parameter(
            name = "Prefer",
            in = ParameterIn.HEADER,
            schema = @Schema(type = SchemaType.STRING, enumeration = "respond-async"))
    @RequestBody(
            required = false,
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = ReplayRequest.class)))
    @APIResponse(
            responseCode = "200",
            description = "The replay once it has ended",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = Replay.class)))
    @APIResponse(
            responseCode = "202",
            description = "The replay as accepted, with Prefer: respond-async",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = Replay.class)))
    public Uni<Response> replay(@PathParam("project") String project, @Context RoutingContext request) {
        return orders.start(request, project, "/replays", ReplayRequest.class);
    }
}
