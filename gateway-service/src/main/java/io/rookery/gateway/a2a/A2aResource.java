package io.rookery.gateway.a2a;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.gateway.dialect.ExposedAgents;
import io.rookery.gateway.door.JsonAnswers;
import io.rookery.gateway.rpc.RpcCall;
import io.rookery.gateway.rpc.RpcError;
import io.rookery.gateway.rpc.RpcRoute;
import io.rookery.gateway.signin.PublicAddress;
import io.rookery.gateway.stream.EventStream;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.Runs;
import io.rookery.projectfile.spec.Door;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** A2A 1.0 in its JSON-RPC binding. */
@Path("/a2a/{project}/{agent}")
@Produces(MediaType.WILDCARD)
@Tag(name = "Other protocols")
public class A2aResource {
    private static final Pattern SPOKEN_VERSION = Pattern.compile("1\\.0(\\.\\d+)?");

    private final ExposedAgents agents;
    private final Tasks tasks;
    private final PublicAddress address;

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Sending(@Nullable TaskMessage message, @Nullable Configuration configuration) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Configuration(
            @Nullable Boolean returnImmediately, @Nullable ObjectNode taskPushNotificationConfig) {}

    A2aResource(ExposedAgents agents, Tasks tasks, PublicAddress address) {
        this.agents = agents;
        this.tasks = tasks;
        this.address = address;
    }

    @GET
    @Path("/.well-known/agent-card.json")
    @Operation(operationId = "getAgentCard", summary = "A2A: read an agent's card")
    public Uni<Response> card(
            @PathParam("project") String project, @PathParam("agent") String name, @Context RoutingContext request) {
        return agents.find(Door.A2A, CurrentCaller.of(request), project, name)
                .map(agent -> JsonAnswers.ok(PublicCard.of(agent, address.of(request.request()))));
    }

    @POST
    @Operation(operationId = "callOverA2a", summary = "A2A: send an agent a JSON-RPC request")
    public Uni<Response> call(
            @PathParam("project") String project, @PathParam("agent") String name, @Context RoutingContext request) {
        return agents.find(Door.A2A, CurrentCaller.of(request), project, name)
                .chain(agent -> RpcRoute.serve(request, error -> 200, call -> dispatch(request, agent, call)));
    }

    private Uni<Response> dispatch(RoutingContext request, ExposedAgent agent, RpcCall call) {
        String version = requireNonNullElse(
                request.request().getHeader("A2A-Version"), request.request().getParam("A2A-Version", ""));
        if (!SPOKEN_VERSION.matcher(version).matches()) {
            throw A2aErrors.unsupportedVersion();
        }
        if (call.id() == null) {
            throw new RpcError(RpcError.INVALID_REQUEST, "A request needs an id.");
        }
        String task = call.params().path("id").textValue();
        return switch (call.method()) {
            case "SendMessage" ->
                send(request, agent, call.params(Sending.class))
                        .map(sent -> JsonAnswers.ok(call.success(new TaskUpdates.OfTask(sent))));
            case "SendStreamingMessage" ->
                stream(request, call, tasks.send(request, agent, messageOf(call.params(Sending.class))));
            case "SubscribeToTask" -> stream(request, call, tasks.follow(agent, task));
            case "GetTask" -> tasks.find(agent, task).map(run -> JsonAnswers.ok(call.success(Task.of(run))));
            case "CancelTask" -> tasks.cancel(agent, task).map(run -> JsonAnswers.ok(call.success(Task.of(run))));
            case "ListTasks", "GetExtendedAgentCard" -> throw A2aErrors.unsupported(call.method() + " is not offered.");
            default ->
                throw call.method().contains("PushNotificationConfig")
                        ? A2aErrors.noPushNotifications()
                        : RpcError.unknownMethod();
        };
    }

    private Uni<Task> send(RoutingContext request, ExposedAgent agent, Sending sending) {
        Multi<RunNews> news = tasks.send(request, agent, messageOf(sending));
        return sending.configuration() != null
                        && Boolean.TRUE.equals(sending.configuration().returnImmediately())
                ? news.toUni().map(first -> first.settled() ? Task.of(first.run()) : Task.working(first.run()))
                : Runs.settled(news).map(Task::of);
    }

    private static TaskMessage messageOf(Sending sending) {
        if (sending.configuration() != null && sending.configuration().taskPushNotificationConfig() != null) {
            throw A2aErrors.noPushNotifications();
        }
        if (sending.message() == null) {
            throw ProblemException.invalid("message is missing.");
        }
        return sending.message();
    }

    private static Uni<Response> stream(RoutingContext request, RpcCall call, Multi<RunNews> news) {
        return EventStream.serve(request, news.map(new TaskUpdates(call)::translate));
    }
}
