package io.rookery.gateway.team;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.projectfile.spec.AgentSpec;
import io.rookery.projectfile.spec.Door;
import io.rookery.projectfile.spec.ProjectSpec;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** What a member may know of the team, without reading the project file. */
@Path("/api/v1/projects/{project}/agents")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Runs")
public class AgentResource {
    private final ConfigCache config;

    /** {@code entry} says whether it answers when a caller names no agent. */
    public record AgentCard(
            String name,
            String description,
            boolean entry,
            List<String> examples,
            @Nullable ObjectNode inputSchema,
            List<Door> expose) {}

    AgentResource(ConfigCache config) {
        this.config = config;
    }

    @GET
    @Operation(operationId = "listAgents", summary = "List the live revision's agents that you may use")
    public Uni<Page<AgentCard>> list(@PathParam("project") String project, @Context RoutingContext request) {
        Caller caller = CurrentCaller.of(request);
        return config.enter(caller, project)
                .chain(head -> head.live() == null
                        ? Uni.createFrom().item(List.<AgentCard>of())
                        : config.live(head).map(spec -> cardsOf(spec, caller)))
                .map(cards -> new Page<>(cards, null));
    }

    private static List<AgentCard> cardsOf(ProjectSpec spec, Caller caller) {
        String entry = spec.entryAgent();
        return spec.agentsFor(caller).stream()
                .map(name -> {
                    AgentSpec agent = spec.agent(name);
                    return new AgentCard(
                            name,
                            agent.description(),
                            name.equals(entry),
                            agent.examples(),
                            agent.inputSchema(),
                            agent.expose());
                })
                .toList();
    }
}
