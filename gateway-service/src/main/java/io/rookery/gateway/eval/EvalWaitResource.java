package io.rookery.gateway.eval;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.eval.EvalOrder;
import io.rookery.contracts.eval.EvalProgress;
import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.eval.EvalRunRequest;
import io.rookery.contracts.eval.EvalStatus;
import io.rookery.contracts.eval.Replay;
import io.rookery.contracts.eval.ReplayRequest;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.gateway.door.Bodies;
import io.rookery.gateway.door.JsonAnswers;
import io.rookery.gateway.run.Manner;
import io.rookery.kit.client.Services;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.database.Failures;
import io.rookery.kit.http.StrictJson;
import io.rookery.kit.identity.CurrentCaller;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Starts eval runs and replays, and waits for them, which takes longer than one call between services may. */
@Path("/api/v1/projects/{project}")
@Produces(APPLICATION_JSON)
@Tag(name = "Evals")
public class EvalWaitResource {

    private static final Duration POLL = Duration.ofMillis(250);

    private final Services services;
    private final ConfigCache config;

    EvalWaitResource(Services services, ConfigCache config) {
        this.services = services;
        this.config = config;
    }

    @POST
    @Path("/evals/{suite}/runs")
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
        return start(request, project, "/evals/" + URLEncoder.encode(suite, UTF_8) + "/runs", EvalRunRequest.class);
    }

    @POST
    @Path("/replays")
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
        return start(request, project, "/replays", ReplayRequest.class);
    }

    private <T> Uni<Response> start(RoutingContext request, String project, String list, Class<T> type) {
        Caller caller = CurrentCaller.of(request);
        String path = "/projects/" + project + list;
        return config.enter(caller, project)
                .map(head -> new EvalOrder(
                        head,
                        request.request().getHeader("Idempotency-Key"),
                        Json.MAPPER.valueToTree(StrictJson.bind(
                                Bodies.of(request).length() == 0 ? Json.object() : Bodies.json(request), type))))
                .chain(order -> services.evals().call(caller, HttpMethod.POST, "/acting" + path, order))
                .map(answer -> Json.read(answer.getBytes(), EvalProgress.class).id())
                .chain(id -> Manner.askedBy(request) == Manner.ACKNOWLEDGE
                        ? read(caller, "/api/v1" + path + "/" + id)
                                .map(found -> Manner.acknowledge(found, "/api/v1" + path + "/" + id))
                        : awaitEnd(caller, "/acting/projects/" + project + "/evaluations/" + id)
                                // A pass may have released a revision, which the caller's next request must find.
                                .invoke(() -> config.dropProject(project))
                                .chain(() -> read(caller, "/api/v1" + path + "/" + id))
                                .map(found -> JsonAnswers.ok(found)));
    }

    /** The work outlasts a restart of eval-service, and so does the wait. */
    private Uni<Void> awaitEnd(Caller caller, String path) {
        return Multi.createBy()
                .repeating()
                .uni(() -> Failures.<EvalProgress>outlast(
                        "follow an eval run", () -> services.evals().get(caller, path, EvalProgress.class)))
                .withDelay(POLL)
                .whilst(progress -> progress.status() == EvalStatus.RUNNING)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<JsonNode> read(Caller caller, String path) {
        return services.evals().get(caller, path, JsonNode.class);
    }
}
