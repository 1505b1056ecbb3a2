package io.rookery.kit.database;

import io.quarkus.arc.properties.UnlessBuildProperty;
import io.rookery.contracts.status.Migration;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/internal/migrations")
@UnlessBuildProperty(name = "rookery.public", stringValue = "true", enableIfMissing = true)
public class MigrationResource {
    private final Pool database;

    MigrationResource(Pool database) {
        this.database = database;
    }

    @GET
    @Operation(hidden = true)
    public Uni<List<Migration>> list() {
        return database.query("""
                        select version, description, installed_on::timestamptz, success from flyway_schema_history
                        where version is not null order by installed_rank""")
                .execute()
                .map(rows -> rows.stream().map(MigrationResource::migration).toList());
    }

    private static Migration migration(Row row) {
        return new Migration(
                row.getString("version"),
                row.getString("description"),
                row.getOffsetDateTime("installed_on").toInstant(),
                row.getBoolean("success"));
    }
}
