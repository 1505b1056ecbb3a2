package io.rookery.runtime.trigger;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.trigger.TriggerState;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.identity.CurrentCaller;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirements;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/triggers")
@Tag(name = "Triggers")
public class TriggerResource {
    private final CurrentCaller caller;
    private final ConfigCache config;
    private final TriggerStates states;
    private final Deliveries deliveries;

    /** {@code id} is the delivery's {@code webhook-id}. */
    public record DeliveryReceipt(String id, UUID run) {}

    TriggerResource(CurrentCaller caller, ConfigCache config, TriggerStates states, Deliveries deliveries) {
        this.caller = caller;
        this.config = config;
        this.states = states;
        this.deliveries = deliveries;
    }

    @GET
    @Operation(
            operationId = "listTriggers",
            summary = "List the live triggers with their last runs",
            description = "For editors.")
    public Uni<Page<TriggerState>> list(@RestPath String project) {
        Caller who = caller.get();
        return config.enter(who, project)
                .invoke(() -> who.requireEditor("see the triggers"))
                .chain(states::of)
                .map(items -> new Page<>(items, null));
    }

    @POST
    @Path("/{name}/deliveries")
    @Consumes(MediaType.WILDCARD)
    @Produces(MediaType.APPLICATION_JSON)
    @ResponseStatus(202)
    @SecurityRequirements
    @Operation(
            operationId = "deliverToTrigger",
            summary = "Make a webhook trigger fire",
            description = "Takes a Standard Webhook. Its signature is the only credential.")
    @RequestBody(
            content = {
                @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = JsonNode.class)),
                @Content(mediaType = MediaType.TEXT_PLAIN, schema = @Schema(implementation = String.class))
            })
    @APIResponse(
            responseCode = "202",
            description = "The run is stored",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = DeliveryReceipt.class)))
    public Uni<DeliveryReceipt> deliver(
            @RestPath String project,
            @RestPath String name,
            @RestHeader("webhook-id") @Nullable String id,
            @RestHeader("webhook-timestamp") @Nullable String timestamp,
            @RestHeader("webhook-signature") @Nullable String signature,
            byte @Nullable [] body) {
        Deliveries.Delivery delivery =
                Deliveries.Delivery.of(id, timestamp, signature, requireNonNullElse(body, new byte[0]));
        return deliveries.take(project, name, delivery).map(run -> new DeliveryReceipt(delivery.id(), run));
    }
}
