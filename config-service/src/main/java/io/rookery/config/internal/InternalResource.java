package io.rookery.config.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.hibernate.reactive.panache.common.WithSession;
import io.rookery.config.key.KeyService;
import io.rookery.config.project.Project;
import io.rookery.config.project.Projects;
import io.rookery.config.project.Tombstones;
import io.rookery.config.revision.Revisions;
import io.rookery.config.setting.SecretStore;
import io.rookery.contracts.config.DeletedProjects;
import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.config.ProjectSecrets;
import io.rookery.contracts.config.Watches;
import io.rookery.contracts.identity.KeyHolder;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

/** What the other services fill their caches from. The door admits only Rookery's own services here. */
@Path("/internal")
@Produces(MediaType.APPLICATION_JSON)
public class InternalResource {
    private final KeyService keys;
    private final Projects projects;
    private final Revisions revisions;
    private final SecretStore secrets;
    private final Tombstones tombstones;

    InternalResource(
            KeyService keys, Projects projects, Revisions revisions, SecretStore secrets, Tombstones tombstones) {
        this.keys = keys;
        this.projects = projects;
        this.revisions = revisions;
        this.secrets = secrets;
        this.tombstones = tombstones;
    }

    @GET
    @Path("keys/{digest}")
    @Operation(hidden = true)
    public Uni<KeyHolder> keyHolder(@RestPath String digest) {
        return keys.holderOf(digest);
    }

    @GET
    @Path("heads/{name}")
    @Operation(hidden = true)
    @WithSession
    public Uni<ProjectHead> head(@RestPath String name) {
        return projects.named(name).map(Project::head);
    }

    @GET
    @Path("projects/{project}")
    @Operation(hidden = true)
    @WithSession
    public Uni<ProjectHead> headById(@RestPath UUID project) {
        return projects.withId(project).map(Project::head);
    }

    @GET
    @Path("projects/{project}/revisions/{number}")
    @Operation(hidden = true)
    @WithSession
    public Uni<byte[]> spec(@RestPath UUID project, @RestPath String number) {
        return revisions
                .numbered(project, Revisions.parseNumber(number))
                .map(revision -> revision.spec().getBytes(UTF_8));
    }

    @GET
    @Path("projects/{project}/secrets")
    @Operation(hidden = true)
    @WithSession
    public Uni<ProjectSecrets> secrets(@RestPath UUID project) {
        return secrets.open(project);
    }

    @GET
    @Path("watches")
    @Operation(hidden = true)
    @WithSession
    public Uni<Watches> watches() {
        return projects.watches();
    }

    @GET
    @Path("deleted-projects")
    @Operation(hidden = true)
    @WithSession
    public Uni<DeletedProjects> deletedProjects() {
        return tombstones.ids().map(DeletedProjects::new);
    }
}
