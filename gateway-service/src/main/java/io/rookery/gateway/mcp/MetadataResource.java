package io.rookery.gateway.mcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.rookery.contracts.http.ProblemException;
import io.rookery.gateway.signin.ProviderSettings;
import io.rookery.gateway.signin.PublicAddress;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** RFC 9728. It answers alike for every project, so it tells nobody which exist. */
@Path("/.well-known/oauth-protected-resource/{resource:.+}")
@Produces(MediaType.APPLICATION_JSON)
public class MetadataResource {
    private final ProviderSettings provider;
    private final PublicAddress address;

    public record Metadata(
            String resource,
            @JsonProperty("authorization_servers") List<String> authorizationServers,
            @JsonProperty("scopes_supported") List<String> scopes,
            @JsonProperty("bearer_methods_supported") List<String> bearerMethods) {}

    MetadataResource(ProviderSettings provider, PublicAddress address) {
        this.provider = provider;
        this.address = address;
    }

    @GET
    @Tag(name = "Other protocols")
    @Operation(operationId = "describeMcpResource", summary = "MCP: learn where to sign in")
    public Uni<Metadata> describe(@PathParam("resource") String resource, @Context RoutingContext request) {
        String issuer = provider.issuer()
                .orElseThrow(() ->
                        new ProblemException(404, "not_found", "This instance has no identity provider. Use a key."));
        return Uni.createFrom()
                .item(new Metadata(
                        address.of(request.request()) + "/" + resource,
                        List.of(issuer),
                        provider.scopes(),
                        List.of("header")));
    }
}
