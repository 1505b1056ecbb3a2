package io.rookery.runtime.tool;

import io.rookery.contracts.config.RevisionRef;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.tool.ToolSetListing;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.projectfile.spec.ToolSetSpec;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

/** For the door that publishes a set. It names the revision, since it may know of a newer one than this replica. */
@Path("/acting/projects/{project}/revisions/{number}/tool-sets/{name}")
public class ToolSetResource {

    private final CurrentCaller current;
    private final ConfigCache config;
    private final DirectTools tools;

    ToolSetResource(CurrentCaller current, ConfigCache config, DirectTools tools) {
        this.current = current;
        this.config = config;
        this.tools = tools;
    }

    @GET
    @Operation(hidden = true)
    public Uni<ToolSetListing> list(@RestPath String project, @RestPath int number, @RestPath String name) {
        Caller caller = current.get();
        String agent = ToolSetSpec.agentOf(name);
        return config.enter(caller, project)
                .map(head -> new RevisionRef(head.id(), number))
                .chain(revision -> config.revision(revision)
                        .chain(spec -> spec.offers(agent, caller)
                                ? tools.list(
                                        revision,
                                        caller,
                                        spec,
                                        spec.agent(agent).tools())
                                : Uni.createFrom().failure(ProblemException.notFound("tool set"))));
    }
}
