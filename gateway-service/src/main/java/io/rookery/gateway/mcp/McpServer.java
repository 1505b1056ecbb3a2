package io.rookery.gateway.mcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.gateway.door.CrossSite;
import io.rookery.gateway.door.JsonAnswers;
import io.rookery.gateway.rpc.RpcCall;
import io.rookery.gateway.rpc.RpcError;
import io.rookery.gateway.rpc.RpcRoute;
import io.smallrye.mutiny.Uni;
import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** MCP over Streamable HTTP. It keeps nothing between requests, so any gateway can take any of them. */
@Singleton
class McpServer {
    private static final JsonNode CAPABILITIES = Json.read("{\"tools\": {}}", JsonNode.class);
    private static final int CACHE_MILLIS = 30_000;
    private static final String FOR_THIS_CALLER = "private";

    private final ToolCalls calls;
    private final CrossSite crossSite;
    private final Implementation self;

    record Implementation(String name, String version) {}

    record Initialized(
            String protocolVersion,
            JsonNode capabilities,
            Implementation serverInfo,
            @Nullable String instructions) {}

    record Discovered(
            List<String> supportedVersions,
            JsonNode capabilities,
            @Nullable String instructions,
            int ttlMs,
            String cacheScope,
            @JsonProperty("_meta") Meta meta) {}

    record Meta(
            @JsonProperty("io.modelcontextprotocol/serverInfo")
            Implementation serverInfo) {}

    record Listing(List<OfferedTool.Description> tools, int ttlMs, String cacheScope) {

        static Listing of(Offer.Tools tools) {
            return new Listing(
                    tools.offered().stream().map(OfferedTool::description).toList(),
                    tools.unreachable().isEmpty() ? CACHE_MILLIS : 0,
                    FOR_THIS_CALLER);
        }
    }

    McpServer(
            ToolCalls calls,
            CrossSite crossSite,
            @ConfigProperty(name = "quarkus.application.version") String version) {
        this.calls = calls;
        this.crossSite = crossSite;
        this.self = new Implementation("rookery", version);
    }

    Uni<Response> serve(RoutingContext request, Offer offer) {
        crossSite.refuseUnlisted(request.request());
        MultiMap headers = request.request().headers();
        return RpcRoute.serve(request, error -> Revision.statusOf(headers, error), call -> {
            if (call.id() == null) {
                return Uni.createFrom().item(Response.accepted().build());
            }
            Revision revision = Revision.of(headers, call);
            if (call.method().equals("tools/call")) {
                return offer.tools().chain(tools -> calls.serve(request, revision, call, tools));
            }
            Uni<Object> result = call.method().equals("tools/list")
                    ? offer.tools().map(Listing::of)
                    : Uni.createFrom().item(aboutItself(revision, call, offer));
            return result.map(revision::complete).map(call::success).map(JsonAnswers::ok);
        });
    }

    private Object aboutItself(Revision revision, RpcCall call, Offer offer) {
        String method = call.method();
        if (revision.latest() && method.equals("server/discover")) {
            return new Discovered(
                    List.of(Revision.LATEST),
                    CAPABILITIES,
                    offer.instructions(),
                    CACHE_MILLIS,
                    FOR_THIS_CALLER,
                    new Meta(self));
        }
        if (!revision.latest() && method.equals("initialize")) {
            String asked = call.params().path("protocolVersion").asText();
            return new Initialized(
                    Revision.EARLIER.contains(asked) ? asked : Revision.EARLIER.get(0),
                    CAPABILITIES,
                    self,
                    offer.instructions());
        }
        if (!revision.latest() && method.equals("ping")) {
            return Json.object();
        }
        throw RpcError.unknownMethod();
    }
}
