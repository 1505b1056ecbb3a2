package io.rookery.gateway.mcp;

import io.rookery.contracts.identity.Caller;
import io.rookery.gateway.dialect.ExposedAgents;
import io.rookery.gateway.door.ImpliedProject;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.projectfile.spec.Door;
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

/** The addresses at which agents are MCP tools. */
@Path("/")
@Produces(MediaType.WILDCARD)
public class McpResource {
    private final ConfigCache config;
    private final ImpliedProject implied;
    private final ExposedAgents agents;
    private final McpServer server;

    McpResource(ConfigCache config, ImpliedProject implied, ExposedAgents agents, McpServer server) {
        this.config = config;
        this.implied = implied;
        this.agents = agents;
        this.server = server;
    }

    @POST
    @Path("/mcp/{project}")
    @Operation(hidden = true)
    public Uni<Response> team(@PathParam("project") String project, @Context RoutingContext request) {
        Caller caller = CurrentCaller.of(request);
        return config.enter(caller, project)
                .chain(head -> agents.list(Door.MCP, caller, head))
                .chain(exposed -> server.serve(request, exposed));
    }

    @POST
    @Path("/mcp/{project}/{agent}")
    @Operation(hidden = true)
    public Uni<Response> agent(
            @PathParam("project") String project, @PathParam("agent") String name, @Context RoutingContext request) {
        return agents.find(Door.MCP, CurrentCaller.of(request), project, name)
                .chain(agent -> server.serve(request, List.of(agent)));
    }

    @POST
    @Path("/agents/{agent}/mcp")
    @Operation(hidden = true)
    public Uni<Response> agentOfImpliedProject(@PathParam("agent") String name, @Context RoutingContext request) {
        return implied.enter(request).chain(project -> agent(project.name(), name, request));
    }
}
