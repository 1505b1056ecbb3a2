package io.rookery.gateway.eval;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.eval.EvalRunRequest;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/api/v1/projects/{project}/evals/{suite}/runs")
@Produces(APPLICATION_JSON)
@Tag(name = "Evals")
public class EvalRunResource {

    private final EvalOrders orders;

    EvalRunResource(EvalOrders orders) {
        this.orders = orders;
    }

    @POST
    @Operation(operationId = "startEvalRun", summary = "Run a suite against a revision")
    @Parameter(name = "Idempotency-Key", in = ParameterIn.HEADER, schema = @Schema(type = SchemaType.STRING))
    @Parameter(
            name = "Prefer",
            in = ParameterIn.HEADER,
            schema = @Schema(type = SchemaType.STRING, enumeration = "respond-async"))
    @RequestBody(
            required = false,
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = EvalRunRequest.class)))
    @APIResponse(
            responseCode = "200",
            description = "The eval run once it has ended",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = EvalRun.class)))
    @APIResponse(
            responseCode = "202",
            description = "The eval run as accepted, with Prefer: respond-async",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = EvalRun.class)))
    public Uni<Response> run(
            @PathParam("project") String project, @PathParam("suite") String suite, @Context RoutingContext request) {
        return orders.start(
                request, project, "/evals/" + URLEncoder.encode(suite, UTF_8) + "/runs", EvalRunRequest.class);
    }
}
