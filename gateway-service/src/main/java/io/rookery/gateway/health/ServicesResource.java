package io.rookery.gateway.health;

import io.rookery.contracts.http.Page;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.status.Migration;
import io.rookery.contracts.status.ServiceStatus;
import io.rookery.kit.client.ServiceClient;
import io.rookery.kit.client.Services;
import io.rookery.kit.identity.CurrentCaller;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/api/v1/services")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Instance")
public class ServicesResource {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final ServiceStatus GATEWAY = new ServiceStatus("gateway-service", true, List.of());

    private final Services services;

    ServicesResource(Services services) {
        this.services = services;
    }

    @GET
    @Operation(
            operationId = "listServices",
            summary = "Whether each service is ready and, for the administrator, its migrations")
    public Uni<Page<ServiceStatus>> list(@Context RoutingContext request) {
        boolean withMigrations = CurrentCaller.of(request).kind() == Caller.Kind.ADMINISTRATOR;
        List<Uni<ServiceStatus>> others = Stream.of(
                        services.config(), services.runtime(), services.bridge(), services.evals())
                .map(service -> statusOf(service, withMigrations))
                .toList();
        return Uni.join()
                .all(others)
                .andFailFast()
                .map(found -> new Page<>(
                        Stream.concat(Stream.of(GATEWAY), found.stream()).toList(), null));
    }

    private static Uni<ServiceStatus> statusOf(ServiceClient service, boolean withMigrations) {
        Uni<Migration[]> migrations = withMigrations
                ? service.get(Caller.SERVICE, "/internal/migrations", Migration[].class)
                : Uni.createFrom().item(new Migration[0]);
        return service.call(Caller.SERVICE, HttpMethod.GET, "/q/health/ready", null)
                .replaceWith(migrations)
                .map(found -> new ServiceStatus(service.name(), true, List.of(found)))
                .ifNoItem()
                .after(PATIENCE)
                .fail()
                .onFailure()
                .recoverWithItem(new ServiceStatus(service.name(), false, List.of()));
    }
}
