package io.rookery.gateway.run;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static jakarta.ws.rs.core.MediaType.SERVER_SENT_EVENTS;
import static jakarta.ws.rs.core.MediaType.WILDCARD;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.ForkOrder;
import io.rookery.contracts.run.ForkRequest;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunRequest;
import io.rookery.gateway.door.Bodies;
import io.rookery.gateway.door.JsonAnswers;
import io.rookery.gateway.door.RequestSpans;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.StrictJson;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.kit.run.Runs;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.UUID;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Starts, follows and steers runs. Reading them is the runtime's part, and is passed on. */
@Path("/api/v1/projects/{project}/runs")
@Produces(WILDCARD)
@Tag(name = "Runs")
public class RunResource {
    private static final Pattern EVENT_ID = Pattern.compile("\\d{1,9}");

    private final ConfigCache config;
    private final Runs runs;

    RunResource(ConfigCache config, Runs runs) {
        this.config = config;
        this.runs = runs;
    }

    @POST
    @Operation(operationId = "startRun", summary = "Start a run")
    @Parameter(
            name = "Idempotency-Key",
            in = ParameterIn.HEADER,
            description = "A repeat of the request under the same key gives the same run",
            schema = @Schema(type = SchemaType.STRING))
    @Parameter(
            name = "Prefer",
            in = ParameterIn.HEADER,
            schema = @Schema(type = SchemaType.STRING, enumeration = "respond-async"))
    @RequestBody(
            content =
                    @Content(
                            mediaType = APPLICATION_JSON,
                            schema = @Schema(implementation = RunRequest.class),
                            example = "{\"input\": \"Hello\"}"))
    @APIResponse(
            responseCode = "200",
            description = "The run once it has ended or needs a person, or its events",
            content = {
                @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = Run.class)),
                @Content(mediaType = SERVER_SENT_EVENTS)
            })
    @APIResponse(
            responseCode = "202",
            description = "The run as accepted, with Prefer: respond-async",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = Run.class)))
    public Uni<Response> start(@PathParam("project") String project, @Context RoutingContext request) {
        Caller caller = CurrentCaller.of(request);
        String key = request.request().getHeader("Idempotency-Key");
        return config.enter(caller, project).chain(head -> {
            RunRequest wanted = StrictJson.bind(Bodies.json(request), RunRequest.class);
            return Manner.askedBy(request)
                    .respond(request, project, runs.start(head, caller, wanted, key, RequestSpans.of(request)));
        });
    }

    @GET
    @Path("/{id}/events")
    @Operation(operationId = "followRun", summary = "Stream a run's events")
    @Parameter(
            name = "Last-Event-ID",
            in = ParameterIn.HEADER,
            description = "Leaves out the events up to this one",
            schema = @Schema(type = SchemaType.STRING))
    @APIResponse(responseCode = "200", description = "The events", content = @Content(mediaType = SERVER_SENT_EVENTS))
    @APIResponse(responseCode = "204", description = "The run has ended, and no event follows Last-Event-ID")
    public Uni<Response> events(
            @PathParam("project") String project, @PathParam("id") String id, @Context RoutingContext request) {
        Caller caller = CurrentCaller.of(request);
        return config.enter(caller, project)
                .chain(head -> Manner.STREAM.respond(
                        request, project, runs.follow(head, caller, Ids.parse(id, "run"), lastEventId(request))));
    }

    @POST
    @Path("/{id}/cancel")
    @Operation(operationId = "cancelRun", summary = "Stop a run and all that it started")
    @APIResponse(
            responseCode = "200",
            description = "The run once it has ended, or as it stands after a few seconds",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = Run.class)))
    public Uni<Response> cancel(
            @PathParam("project") String project, @PathParam("id") String id, @Context RoutingContext request) {
        Caller caller = CurrentCaller.of(request);
        return config.enter(caller, project)
                .chain(head -> runs.cancel(head, caller, Ids.parse(id, "run")))
                .map(run -> JsonAnswers.ok(run));
    }

    @POST
    @Path("/{id}/answers")
    @Operation(operationId = "answerRun", summary = "Answer an entry of waitingFor")
    @Parameter(
            name = "Prefer",
            in = ParameterIn.HEADER,
            schema = @Schema(type = SchemaType.STRING, enumeration = "respond-async"))
    @RequestBody(content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = Answer.class)))
    @APIResponse(
            responseCode = "200",
            description = "The run once it has ended or needs a person again, or its events from the answer on",
            content = {
                @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = Run.class)),
                @Content(mediaType = SERVER_SENT_EVENTS)
            })
    @APIResponse(
            responseCode = "202",
            description = "The run as it stood when the answer was stored, with Prefer: respond-async",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = Run.class)))
    public Uni<Response> answer(
            @PathParam("project") String project, @PathParam("id") String id, @Context RoutingContext request) {
        Caller caller = CurrentCaller.of(request);
        return config.enter(caller, project).chain(head -> {
            UUID run = Ids.parse(id, "run");
            Answer answer = StrictJson.bind(Bodies.json(request), Answer.class);
            return Manner.askedBy(request).respond(request, project, runs.answer(head, caller, run, answer));
        });
    }

    @POST
    @Path("/{id}/fork")
    @Operation(operationId = "forkRun", summary = "Begin a new session at a step of a run")
    @Parameter(name = "Idempotency-Key", in = ParameterIn.HEADER, schema = @Schema(type = SchemaType.STRING))
    @RequestBody(content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = ForkRequest.class)))
    @APIResponse(
            responseCode = "200",
            description = "The new run, in the same ways as when starting one",
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = Run.class)))
    public Uni<Response> fork(
            @PathParam("project") String project, @PathParam("id") String id, @Context RoutingContext request) {
        Caller caller = CurrentCaller.of(request);
        String key = request.request().getHeader("Idempotency-Key");
        return config.enter(caller, project).chain(head -> {
            UUID run = Ids.parse(id, "run");
            ForkOrder order = new ForkOrder(head, StrictJson.bind(Bodies.json(request), ForkRequest.class), key);
            return Manner.askedBy(request).respond(request, project, runs.fork(head, caller, run, order));
        });
    }

    private static int lastEventId(RoutingContext request) {
        String id = request.request().getHeader("Last-Event-ID");
        if (id == null || id.isEmpty()) {
            return Runs.FROM_THE_START;
        }
        if (!EVENT_ID.matcher(id).matches()) {
            throw ProblemException.invalid("Last-Event-ID must be the id of an event of this run.");
        }
        return Integer.parseInt(id);
    }
}
