package io.rookery.gateway.a2a;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.gateway.dialect.Turns;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.StrictJson;
import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.Runs;
import io.rookery.projectfile.spec.Door;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** A2A's operations in terms of runs. */
@Singleton
class Tasks {
    private final Runs runs;
    private final Turns turns;

    Tasks(Runs runs, Turns turns) {
        this.runs = runs;
        this.turns = turns;
    }

    /** Begins a task, or answers the one that the message names. */
    Multi<RunNews> send(RoutingContext request, ExposedAgent agent, TaskMessage message) {
        JsonNode content = message.content();
        if (message.taskId().isEmpty()) {
            return turns.start(
                    request,
                    agent,
                    agent.inSession(content, message.contextId().isEmpty() ? null : message.contextId()),
                    agent.keyOf(Door.A2A, message.messageId()));
        }
        return find(agent, message.taskId()).onItem().transformToMulti(run -> answer(agent, run, message, content));
    }

    Uni<Run> find(ExposedAgent agent, @Nullable String id) {
        return Uni.createFrom()
                .item(() -> Ids.parse(requireNonNullElse(id, ""), "run"))
                .chain(run -> runs.read(agent.project(), agent.caller(), run))
                .onFailure(ProblemException::isNotFound)
                .transform(unknown -> A2aErrors.taskNotFound());
    }

    Multi<RunNews> follow(ExposedAgent agent, @Nullable String id) {
        return find(agent, id)
                .onItem()
                .transformToMulti(run -> run.status().isFinal()
                        ? Multi.createFrom()
                                .<RunNews>failure(
                                        A2aErrors.unsupported("The task has ended. GetTask gives its result."))
                        : runs.follow(agent.project(), agent.caller(), run.id(), Runs.FROM_THE_START));
    }

    Uni<Run> cancel(ExposedAgent agent, @Nullable String id) {
        return find(agent, id)
                .chain(run -> runs.cancel(agent.project(), agent.caller(), run.id()))
                .invoke(run -> {
                    if (run.status().isFinal() && run.status() != RunStatus.CANCELLED) {
                        throw A2aErrors.notCancelable();
                    }
                });
    }

    private Multi<RunNews> answer(ExposedAgent agent, Run run, TaskMessage message, JsonNode content) {
        if (!message.contextId().isEmpty()
                && !message.contextId().equals(run.session().toString())) {
            throw ProblemException.invalid("contextId is not that of the task.");
        }
        if (run.status().isFinal() || run.status() == RunStatus.QUEUED) {
            throw A2aErrors.unsupported(
                    "The task waits for no input. Leave out taskId to begin another in its context.");
        }
        if (content instanceof ObjectNode data) {
            return runs.answer(agent.project(), agent.caller(), run.id(), StrictJson.bind(data, Answer.class));
        }
        // Words never approve a call: the client must show that it knows which.
        return runs.replyOr(
                agent.project(),
                agent.caller(),
                run.session(),
                Json.text(content),
                agent.keyOf(Door.A2A, message.messageId()),
                () -> Multi.createFrom()
                        .failure(
                                ProblemException.invalid(
                                        "The task waits on no question. Send a data part with request and approve to decide on a call.")));
    }
}
