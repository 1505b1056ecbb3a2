package io.rookery.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.gateway.dialect.HangUps;
import io.rookery.gateway.dialect.Notices;
import io.rookery.gateway.dialect.Turns;
import io.rookery.gateway.door.JsonAnswers;
import io.rookery.gateway.rpc.RpcCall;
import io.rookery.gateway.signin.PublicAddress;
import io.rookery.gateway.stream.EventBatch;
import io.rookery.gateway.stream.EventStream;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.Problems;
import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.Runs;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out {@code tools/call}: starts, answers or fetches a run, and waits for it for a while. */
@Singleton
class AgentCalls {
    private final Runs runs;
    private final Turns turns;
    private final HangUps hangUps;
    private final PublicAddress address;

    AgentCalls(Runs runs, Turns turns, HangUps hangUps, PublicAddress address) {
        this.turns = turns;
        this.runs = runs;
        this.hangUps = hangUps;
        this.address = address;
    }

    Uni<Response> serve(RoutingContext request, Revision revision, RpcCall call, List<ExposedAgent> agents) {
        ToolCall wanted = call.params(ToolCall.class);
        ExposedAgent agent = agents.stream()
                .filter(exposed -> AgentTool.nameOf(exposed).equals(wanted.name()))
                .findFirst()
                .orElseThrow(() -> ProblemException.notFound("tool"));
        boolean mayAsk = revision.showsForms()
                && wanted.inputResponses().values().stream().noneMatch(Forms::isDismissed);
        CallMessages messages = new CallMessages(
                call,
                wanted.progressToken(),
                news -> Forms.of(news.run())
                        .filter(forms -> mayAsk && news.settled())
                        .map(Object.class::cast)
                        .orElseGet(() -> revision.complete(ToolResult.of(
                                news, Notices.link(address.of(request.request()), agent.project(), news.run())))));
        Multi<EventBatch> batches = Multi.createBy()
                .merging()
                .streams(
                        Multi.createFrom()
                                .deferred(() -> newsOf(request, revision, agent, wanted))
                                .map(messages::take),
                        after(request, wanted.patience())
                                .map(due -> messages.timeIsUp())
                                .toMulti())
                .onItem()
                .transformToIterable(batch -> batch.stream().toList());
        return respond(request, wanted, batches)
                // A model can read a result and try otherwise, but is seldom shown an error of the protocol.
                .onFailure(ProblemException::isRefusal)
                .recoverWithItem(refusal -> ok(call.success(
                        revision.complete(ToolResult.refusal(Problems.of(refusal), wanted.requestState())))));
    }

    private Multi<RunNews> newsOf(RoutingContext request, Revision revision, ExposedAgent agent, ToolCall wanted) {
        if (wanted.requestState() != null) {
            return runs.answerAll(
                    agent.project(),
                    agent.caller(),
                    Ids.parse(wanted.requestState(), "run"),
                    Forms.answersIn(wanted.inputResponses()),
                    Runs.FROM_THE_START);
        }
        ToolCall.Arguments given = wanted.given();
        if (given.run() != null) {
            return runs.follow(agent.project(), agent.caller(), Ids.parse(given.run(), "run"), Runs.FROM_THE_START);
        }
        Multi<RunNews> news = say(request, agent, given, wanted.idempotencyKey());
        // Only in the latest revision does closing mean "cancel", and who sends a key can come back.
        return revision.latest() && wanted.idempotencyKey() == null ? hangUps.cancelling(request, agent, news) : news;
    }

    /** Answers the question that the session waits on, or else starts a run. */
    private Multi<RunNews> say(
            RoutingContext request, ExposedAgent agent, ToolCall.Arguments given, @Nullable String key) {
        JsonNode message = given.message();
        if (message == null || message.isNull() || Json.text(message).isBlank()) {
            throw ProblemException.invalid("message is missing or empty.");
        }
        Multi<RunNews> start = turns.start(request, agent, agent.inSession(message, given.session()), key);
        return given.session() == null
                ? start
                : runs.reply(
                                agent.project(),
                                agent.caller(),
                                Ids.parse(given.session(), "session"),
                                Json.text(message),
                                key)
                        .onFailure(ProblemException.hasCode("not_waiting"))
                        .recoverWithMulti(start);
    }

    private static Uni<Response> respond(RoutingContext request, ToolCall wanted, Multi<EventBatch> batches) {
        return wanted.progressToken() != null && EventStream.isWanted(request)
                ? EventStream.serve(request, batches)
                : batches.filter(EventBatch::last)
                        .toUni()
                        .map(last ->
                                ok(last.events().get(last.events().size() - 1).data()));
    }

    // Vert.x's timer fires on the request's own thread, where the news arrives too.
    private static Uni<Long> after(RoutingContext request, Duration time) {
        return Uni.createFrom().emitter(due -> {
            long timer = request.vertx().setTimer(time.toMillis(), due::complete);
            due.onTermination(() -> request.vertx().cancelTimer(timer));
        });
    }

    private static Response ok(Object body) {
        return JsonAnswers.of(200, body).build();
    }
}
