package io.rookery.gateway.chat;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static jakarta.ws.rs.core.MediaType.SERVER_SENT_EVENTS;
import static jakarta.ws.rs.core.MediaType.WILDCARD;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.model.ModelChoices;
import io.rookery.gateway.door.Bodies;
import io.rookery.gateway.door.DialectError;
import io.rookery.gateway.door.ImpliedProject;
import io.rookery.gateway.door.RequestSpans;
import io.rookery.gateway.stream.EventStream;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.Runs;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** The chat dialect: one rolling conversation for each user, and no ids to keep. */
@Path("/api/v1/chat")
@Produces(APPLICATION_JSON)
@Tag(name = "Chat")
public class ChatResource {
    private final ImpliedProject projects;
    private final Conversations conversations;

    public record ChatMessage(String message) {}

    public record ChatReady(boolean success, String message) {}

    public record ChatCleared(String message, String userId) {}

    ChatResource(ImpliedProject projects, Conversations conversations) {
        this.projects = projects;
        this.conversations = conversations;
    }

    @POST
    @Path("/init")
    @Operation(operationId = "initChat", summary = "Check that the key leads to a project")
    public Uni<ChatReady> init(@Context RoutingContext request) {
        return projects.enter(request).replaceWith(new ChatReady(true, "Swarm initialized"));
    }

    @POST
    @Operation(operationId = "chat", summary = "Send a message and wait for the answer")
    @RequestBody(content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = ChatMessage.class)))
    public Uni<ChatReply> chat(@Context RoutingContext request) {
        String user = CurrentCaller.of(request).id();
        return Runs.settled(say(request)).map(run -> ChatReply.of(run, user));
    }

    @POST
    @Path("/stream")
    @Produces(WILDCARD)
    @Operation(operationId = "streamChat", summary = "Send a message and stream the answer")
    @RequestBody(content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = ChatMessage.class)))
    @APIResponse(
            responseCode = "200",
            description = "The events start and chunk, then finish or error",
            content = @Content(mediaType = SERVER_SENT_EVENTS))
    public Uni<Response> stream(@Context RoutingContext request) {
        ChatEvents events = new ChatEvents(CurrentCaller.of(request).id());
        return EventStream.serve(request, say(request).map(events::translate));
    }

    @GET
    @Path("/history")
    @Operation(operationId = "readChatHistory", summary = "The last messages of the conversation")
    public Uni<ChatHistory> history(@Context RoutingContext request) {
        Caller caller = CurrentCaller.of(request);
        return projects.enter(request)
                .chain(project -> conversations.recentMessages(project, caller))
                .map(messages -> ChatHistory.of(caller.id(), messages));
    }

    @DELETE
    @Path("/history")
    @Operation(operationId = "clearChatHistory", summary = "Erase the conversation")
    public Uni<ChatCleared> clear(@Context RoutingContext request) {
        Caller caller = CurrentCaller.of(request);
        return projects.enter(request)
                .chain(project -> conversations.clear(project, caller))
                .replaceWith(new ChatCleared("History cleared", caller.id()));
    }

    @GET
    @Path("/models")
    @Operation(operationId = "listChatModels", summary = "The entry agent's model, and the others that are known")
    public Uni<ModelChoices> models(@Context RoutingContext request) {
        return projects.enter(request).chain(project -> conversations.models(project, CurrentCaller.of(request)));
    }

    @ServerExceptionMapper
    Response refuse(Throwable failure) {
        return DialectError.respond(failure);
    }

    private Multi<RunNews> say(RoutingContext request) {
        String key = request.request().getHeader("Idempotency-Key");
        return projects.enter(request)
                .onItem()
                .transformToMulti(project -> conversations.say(
                        project, CurrentCaller.of(request), message(request), key, RequestSpans.of(request)));
    }

    // Clients of the dialect compare this sentence, and send fields that we do not know.
    private static JsonNode message(RoutingContext request) {
        JsonNode message = Bodies.of(request).length() == 0
                ? NullNode.getInstance()
                : Bodies.json(request).path("message");
        if (!message.isTextual() || message.textValue().isBlank()) {
            throw ProblemException.invalid("Message is required and must be a string");
        }
        return message;
    }
}
