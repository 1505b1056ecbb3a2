package io.rookery.gateway.mcp;

import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.tool.ToolSetListing;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.gateway.dialect.ExposedAgents;
import io.rookery.gateway.dialect.Turns;
import io.rookery.kit.client.Services;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.run.Runs;
import io.rookery.projectfile.spec.Door;
import io.rookery.projectfile.spec.ToolSetSpec;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** Finds what stands behind the address of an MCP server: a project's agents, one of them, or a tool set. */
@Singleton
class Offers {

    private final ConfigCache config;
    private final ExposedAgents agents;
    private final Services services;
    private final Runs runs;
    private final Turns turns;

    Offers(ConfigCache config, ExposedAgents agents, Services services, Runs runs, Turns turns) {
        this.config = config;
        this.agents = agents;
        this.services = services;
        this.runs = runs;
        this.turns = turns;
    }

    Uni<Offer> ofTeam(Caller caller, String project) {
        return config.enter(caller, project)
                .chain(head -> agents.list(Door.MCP, caller, head))
                .map(this::ofAgents);
    }

    Uni<Offer> ofAgent(Caller caller, String project, String name) {
        return agents.find(Door.MCP, caller, project, name).map(agent -> ofAgents(List.of(agent)));
    }

    Uni<Offer> ofSetOrAgent(Caller caller, String project, String name) {
        String set = ToolSetSpec.agentOf(name);
        return config.enter(caller, project)
                .chain(head -> head.live() == null
                        ? ofAgent(caller, project, name)
                        : config.live(head)
                                .chain(spec -> spec.offers(set, caller)
                                        ? Uni.createFrom().item(ofSet(new ExposedAgent(head, caller, set, spec), name))
                                        : ofAgent(caller, project, name)));
    }

    private Offer ofAgents(List<ExposedAgent> exposed) {
        List<OfferedTool> tools = exposed.stream()
                .<OfferedTool>map(agent -> new AgentTool(agent, runs, turns))
                .toList();
        return new Offer(null, Uni.createFrom().item(new Offer.Tools(tools, List.of())));
    }

    private Offer ofSet(ExposedAgent set, String name) {
        String path = "/acting/projects/%s/revisions/%d/tool-sets/%s"
                .formatted(set.project().name(), set.project().liveRevision().number(), name);
        String description = set.spec().description();
        return new Offer(
                description.isBlank() ? null : description,
                Uni.createFrom()
                        .deferred(() -> services.runtime().get(set.caller(), path, ToolSetListing.class))
                        .map(listing -> new Offer.Tools(
                                PublishedTool.allOf(set, listing.tools(), runs), listing.unreachable())));
    }
}
