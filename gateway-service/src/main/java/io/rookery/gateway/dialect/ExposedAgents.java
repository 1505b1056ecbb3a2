package io.rookery.gateway.dialect;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.config.ConfigCache;
import io.rookery.projectfile.spec.Door;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** What the live revision's {@code expose} lists open to a caller. All else does not exist at that door. */
@Singleton
public class ExposedAgents {
    private final ConfigCache config;

    ExposedAgents(ConfigCache config) {
        this.config = config;
    }

    public Uni<List<ExposedAgent>> list(Door door, Caller caller, ProjectHead project) {
        return project.live() == null
                ? Uni.createFrom().item(List.of())
                : config.live(project)
                        .map(spec -> spec.agentsFor(caller).stream()
                                .filter(name -> spec.agent(name).expose().contains(door))
                                .map(name -> new ExposedAgent(project, caller, name, spec))
                                .toList());
    }

    public Uni<ExposedAgent> find(Door door, Caller caller, String project, String agent) {
        return config.enter(caller, project)
                .chain(head -> list(door, caller, head))
                .map(agents -> agents.stream()
                        .filter(exposed -> exposed.name().equals(agent))
                        .findFirst()
                        .orElseThrow(() -> new ProblemException(
                                404,
                                "not_found",
                                "There is no such agent. It must be open to you, and have " + door.label()
                                        + " in its expose list.")));
    }
}
