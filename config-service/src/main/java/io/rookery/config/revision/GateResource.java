package io.rookery.config.revision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.quarkus.hibernate.reactive.panache.common.WithSession;
import io.rookery.config.gate.GateStanding;
import io.rookery.config.gate.Gates;
import io.rookery.config.project.Changes;
import io.rookery.config.project.Project;
import io.rookery.config.project.Projects;
import io.rookery.config.topic.ProjectTopics;
import io.rookery.contracts.eval.Candidates;
import io.rookery.contracts.eval.GateTerms;
import io.rookery.contracts.eval.GateVerdict;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

/** What eval-service asks and reports. */
@Path("/internal")
@Produces(MediaType.APPLICATION_JSON)
public class GateResource {

    private final Projects projects;
    private final Gates gates;
    private final Releases releases;
    private final Changes changes;
    private final ProjectTopics topics;

    GateResource(Projects projects, Gates gates, Releases releases, Changes changes, ProjectTopics topics) {
        this.projects = projects;
        this.gates = gates;
        this.releases = releases;
        this.changes = changes;
        this.topics = topics;
    }

    @GET
    @Path("candidates")
    @Operation(hidden = true)
    @WithSession
    public Uni<Candidates> candidates() {
        return projects.list("awaitsGates = true")
                .onItem()
                .transformToMulti(found -> Multi.createFrom().iterable(found))
                .onItem()
                .transformToUniAndConcatenate(this::candidateOf)
                .filter(candidate -> !candidate.suites().isEmpty())
                .collect()
                .asList()
                .map(Candidates::new);
    }

    @POST
    @Path("projects/{id}/gates")
    @Operation(hidden = true)
    public Uni<Void> putGate(@RestPath UUID id, GateTerms terms) {
        // Taking a gate away is no pass: the draft that it has held back stays one.
        return changes.commit(
                () -> projects.lockWithId(id),
                project -> gates.blocking(project, requireNonNullElse(project.candidate(), 0), true)
                        .invoke(blocking -> {
                            if (terms.rule() == GateTerms.Rule.NONE
                                    && blocking.stream()
                                            .anyMatch(gate -> gate.suite().equals(terms.suite()))) {
                                project.stopAwaitingGates();
                            }
                        })
                        .chain(() -> gates.put(project, terms)));
    }

    @POST
    @Path("projects/{id}/verdicts")
    @Operation(hidden = true)
    public Uni<Void> putVerdict(@RestPath UUID id, GateVerdict verdict) {
        return changes.commit(
                        () -> projects.lockWithId(id),
                        project -> gates.put(project, verdict)
                                .chain(() -> releases.ifPassed(project))
                                .replaceWith(project))
                .call(project -> project.takesTasks()
                        ? topics.trySettle(project.name())
                        : Uni.createFrom().voidItem())
                .replaceWithVoid();
    }

    private Uni<Candidates.Candidate> candidateOf(Project project) {
        int revision = requireNonNull(project.candidate());
        return gates.blocking(project, revision, true)
                .map(blocking -> new Candidates.Candidate(
                        project.head(),
                        revision,
                        blocking.stream()
                                .filter(GateStanding::lacksVerdict)
                                .map(GateStanding::suite)
                                .toList()));
    }
}
