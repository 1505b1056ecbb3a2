package io.rookery.config.setting;

import io.quarkus.hibernate.reactive.panache.Panache;
import io.rookery.config.project.Projects;
import io.rookery.contracts.config.DataKey;
import io.rookery.contracts.http.ProblemException;
import io.rookery.kit.crypto.Sealer;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

/**
 * Each project's key for what other services seal. It lies among the project's secrets, out of editors' reach, so a new
 * encryption key covers those services' data too, and deleting the project makes that data unreadable.
 */
@Path("/internal/projects/{project}/data-key")
@Produces(MediaType.APPLICATION_JSON)
public class DataKeyResource {
    private static final String NAME = "rookery:data-key";

    private final Projects projects;
    private final SecretStore secrets;
    private final SecretCipher cipher;

    DataKeyResource(Projects projects, SecretStore secrets, SecretCipher cipher) {
        this.projects = projects;
        this.secrets = secrets;
        this.cipher = cipher;
    }

    /** Made at first use, under the project's lock. */
    @GET
    @Operation(hidden = true)
    public Uni<DataKey> key(@RestPath UUID project) {
        return Panache.withTransaction(() -> projects.lockWithId(project)
                .chain(() -> secrets.list("projectId = ?1 and name = ?2", project, NAME))
                .chain(rows -> rows.isEmpty()
                        ? secrets.persist(cipher.seal(project, NAME, Sealer.newKey()))
                        : Uni.createFrom().item(rows.get(0)))
                .map(secret -> new DataKey(cipher.open(secret).orElseThrow(DataKeyResource::unreadable))));
    }

    private static ProblemException unreadable() {
        return new ProblemException(
                409,
                "unreadable_key",
                "The project's connections are sealed under an encryption key that is not set. Ask the operator.");
    }
}
