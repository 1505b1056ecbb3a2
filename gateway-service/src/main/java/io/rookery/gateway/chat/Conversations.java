package io.rookery.gateway.chat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.model.ModelChoices;
import io.rookery.contracts.run.OnBusy;
import io.rookery.contracts.run.RunRequest;
import io.rookery.contracts.session.SessionMessage;
import io.rookery.contracts.trace.TraceParent;
import io.rookery.kit.client.Services;
import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.RunOrders;
import io.rookery.kit.run.Runs;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A user's rolling conversation is the session with a reserved key. */
@Singleton
class Conversations {
    private static final String SESSION_KEY = "rookery:chat";
    private static final int HISTORY_LENGTH = 30;

    private final Runs runs;
    private final Services services;

    record Messages(List<SessionMessage> items) {}

    Conversations(Runs runs, Services services) {
        this.runs = runs;
        this.services = services;
    }

    /** Answers the question that the conversation waits on, or else starts a run. */
    Multi<RunNews> say(
            ProjectHead project,
            Caller caller,
            JsonNode message,
            @Nullable String idempotencyKey,
            @Nullable TraceParent trace) {
        UUID session = RunOrders.sessionOf(project.id(), caller, SESSION_KEY);
        Multi<RunNews> replyOrStart = Multi.createFrom()
                .deferred(() -> runs.replyOr(
                        project,
                        caller,
                        session,
                        message.textValue(),
                        idempotencyKey,
                        () -> runs.start(project, caller, request(message, null), idempotencyKey, trace)));
        // An idle session has no question, so the usual turn is spared the call to the runtime. A message with a key is
        // not: it may repeat one that was an answer.
        return idempotencyKey != null
                ? replyOrStart
                : runs.start(project, caller, request(message, OnBusy.REJECT), null, trace)
                        .onFailure(ProblemException.hasCode("session_busy"))
                        .recoverWithMulti(replyOrStart);
    }

    Uni<List<SessionMessage>> recentMessages(ProjectHead project, Caller caller) {
        String path = "/acting" + session(project, caller) + "/recent-messages?limit=" + HISTORY_LENGTH;
        return services.runtime()
                .get(caller, path, Messages.class)
                .map(Messages::items)
                .onFailure(ProblemException::isNotFound)
                .recoverWithItem(List.of());
    }

    Uni<Void> clear(ProjectHead project, Caller caller) {
        return services.runtime()
                .call(caller, HttpMethod.DELETE, "/api/v1" + session(project, caller), null)
                .replaceWithVoid()
                .onFailure(ProblemException::isNotFound)
                .recoverWithNull();
    }

    Uni<ModelChoices> models(ProjectHead project, Caller caller) {
        return services.runtime().get(caller, "/acting/projects/" + project.name() + "/models", ModelChoices.class);
    }

    private static RunRequest request(JsonNode message, @Nullable OnBusy onBusy) {
        return new RunRequest(message, null, null, SESSION_KEY, null, null, List.of(), null, onBusy);
    }

    private static String session(ProjectHead project, Caller caller) {
        return "/projects/" + project.name() + "/sessions/" + RunOrders.sessionOf(project.id(), caller, SESSION_KEY);
    }
}
