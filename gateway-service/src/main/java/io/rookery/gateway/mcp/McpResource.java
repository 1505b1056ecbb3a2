package io.rookery.gateway.mcp;

import io.rookery.gateway.door.ImpliedProject;
import io.rookery.kit.identity.CurrentCaller;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The addresses at which agents and tool sets are MCP servers. */
@Path("/")
@Produces(MediaType.WILDCARD)
@Tag(name = "Other protocols")
public class McpResource {

    private final ImpliedProject implied;
    private final Offers offers;
    private final McpServer server;

    McpResource(ImpliedProject implied, Offers offers, McpServer server) {
        this.implied = implied;
        this.offers = offers;
        this.server = server;
    }

    @POST
    @Path("/mcp/{project}")
    @Operation(operationId = "callTeamOverMcp", summary = "MCP: the project's exposed agents")
    public Uni<Response> team(@PathParam("project") String project, @Context RoutingContext request) {
        return offers.ofTeam(CurrentCaller.of(request), project).chain(offer -> server.serve(request, offer));
    }

    @POST
    @Path("/mcp/{project}/{server}")
    @Operation(operationId = "callServerOverMcp", summary = "MCP: one agent, or a tool set")
    public Uni<Response> named(
            @PathParam("project") String project, @PathParam("server") String name, @Context RoutingContext request) {
        return offers.ofSetOrAgent(CurrentCaller.of(request), project, name)
                .chain(offer -> server.serve(request, offer));
    }

    @POST
    @Path("/agents/{agent}/mcp")
    @Operation(operationId = "callAgentOverMcp", summary = "MCP: one agent of the key's project")
    public Uni<Response> agentOfImpliedProject(@PathParam("agent") String name, @Context RoutingContext request) {
        return implied.enter(request)
                .chain(project -> offers.ofAgent(CurrentCaller.of(request), project.name(), name))
                .chain(offer -> server.serve(request, offer));
    }
}
