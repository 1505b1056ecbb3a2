package io.rookery.gateway.agui;

import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.RunRequest;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.gateway.dialect.ExposedAgents;
import io.rookery.gateway.dialect.HangUps;
import io.rookery.gateway.dialect.Turns;
import io.rookery.gateway.door.Bodies;
import io.rookery.gateway.stream.EventStream;
import io.rookery.kit.http.StrictJson;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.Runs;
import io.rookery.projectfile.spec.Door;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** AG-UI over server-sent events. A thread is a session; one of its runs lasts until the user is needed. */
@Path("/agui/{project}/{agent}")
@Produces(MediaType.WILDCARD)
@Tag(name = "Other protocols")
public class AguiResource {
    private final ExposedAgents agents;
    private final Runs runs;
    private final Turns turns;
    private final HangUps hangUps;

    AguiResource(ExposedAgents agents, Runs runs, Turns turns, HangUps hangUps) {
        this.turns = turns;
        this.agents = agents;
        this.runs = runs;
        this.hangUps = hangUps;
    }

    @POST
    @Operation(operationId = "runOverAgui", summary = "AG-UI: run an agent, and stream its events")
    public Uni<Response> run(
            @PathParam("project") String project, @PathParam("agent") String name, @Context RoutingContext request) {
        return agents.find(Door.AGUI, CurrentCaller.of(request), project, name).chain(agent -> {
            RunInput input =
                    StrictJson.bind(Bodies.json(request), RunInput.class).checked();
            Multi<RunNews> news = input.hasNewMessage() ? start(request, agent, input) : resume(agent, input.resume());
            return EventStream.serve(
                    request, hangUps.cancelling(request, agent, news).map(new AguiEvents(input)::translate));
        });
    }

    private Multi<RunNews> start(RoutingContext request, ExposedAgent agent, RunInput input) {
        RunRequest wanted = agent.inNamedSession(input.input(), agent.keyOf(Door.AGUI, input.threadId()));
        String key = agent.keyOf(Door.AGUI, input.threadId(), input.runId());
        Uni<?> earlier =
                input.resume().isEmpty() ? Uni.createFrom().voidItem() : Runs.settled(resume(agent, input.resume()));
        return earlier.onItem().transformToMulti(settled -> turns.start(request, agent, wanted, key));
    }

    private Multi<RunNews> resume(ExposedAgent agent, List<RunInput.Resumption> entries) {
        InterruptId first = entries.get(0).interrupt();
        List<Answer> answers = entries.stream().map(RunInput.Resumption::answer).toList();
        return runs.answerAll(agent.project(), agent.caller(), first.run(), answers, first.lastEvent());
    }
}
