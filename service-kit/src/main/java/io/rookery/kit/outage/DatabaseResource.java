package io.rookery.kit.outage;

import io.quarkus.arc.properties.UnlessBuildProperty;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Tells a gateway, which has no database, whether that is why its orders go unanswered. */
@Path("/internal/database")
@UnlessBuildProperty(name = "rookery.public", stringValue = "true", enableIfMissing = true)
public class DatabaseResource {

    private final DatabaseWatch watch;

    DatabaseResource(DatabaseWatch watch) {
        this.watch = watch;
    }

    @GET
    @Operation(hidden = true)
    public Uni<Void> probe() {
        return watch.probe();
    }
}
