package io.rookery.gateway.team;

import io.rookery.contracts.http.Page;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.projectfile.spec.ToolSetSpec;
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

/** What a member may know of the tool sets, without reading the project file. */
@Path("/api/v1/projects/{project}/tool-sets")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Tools")
public class ToolSetResource {

    private final ConfigCache config;

    /** {@code tools} are as the project file writes them. */
    public record ToolSetCard(String name, String description, List<String> tools) {}

    ToolSetResource(ConfigCache config) {
        this.config = config;
    }

    @GET
    @Operation(operationId = "listToolSets", summary = "List the live revision's tool sets that you may use")
    public Uni<Page<ToolSetCard>> list(@PathParam("project") String project, @Context RoutingContext request) {
        Caller caller = CurrentCaller.of(request);
        return config.enter(caller, project)
                .chain(head -> head.live() == null
                        ? Uni.createFrom().item(List.<ToolSetCard>of())
                        : config.live(head).map(spec -> cardsOf(spec, caller)))
                .map(cards -> new Page<>(cards, null));
    }

    private static List<ToolSetCard> cardsOf(ProjectSpec spec, Caller caller) {
        return spec.toolSets().entrySet().stream()
                .filter(set -> spec.offers(ToolSetSpec.agentOf(set.getKey()), caller))
                .map(set -> new ToolSetCard(
                        set.getKey(),
                        set.getValue().description(),
                        set.getValue().tools()))
                .toList();
    }
}
