package io.rookery.gateway.mcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.gateway.dialect.ExposedAgent;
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

/** MCP over Streamable HTTP. It keeps nothing between requests, so any gateway can take any of them. */
@Singleton
class McpServer {
    private static final JsonNode CAPABILITIES = Json.read("{\"tools\": {}}", JsonNode.class);
    private static final int CACHE_MILLIS = 30_000;
    private static final String FOR_THIS_CALLER = "private";

    private final AgentCalls calls;
    private final CrossSite crossSite;
    private final Implementation self;

    record Implementation(String name, String version) {}

    record Initialized(String protocolVersion, JsonNode capabilities, Implementation serverInfo) {}

    record Discovered(
            List<String> supportedVersions,
            JsonNode capabilities,
            int ttlMs,
            String cacheScope,
            @JsonProperty("_meta") Meta meta) {}

    record Meta(
            @JsonProperty("io.modelcontextprotocol/serverInfo")
            Implementation serverInfo) {}

    record Tools(List<AgentTool> tools, int ttlMs, String cacheScope) {}

    McpServer(
            AgentCalls calls,
            CrossSite crossSite,
            @ConfigProperty(name = "quarkus.application.version") String version) {
        this.calls = calls;
        this.crossSite = crossSite;
        this.self = new Implementation("rookery", version);
    }

    Uni<Response> serve(RoutingContext request, List<ExposedAgent> agents) {
        crossSite.refuseUnlisted(request.request());
        MultiMap headers = request.request().headers();
        return RpcRoute.serve(request, error -> Revision.statusOf(headers, error), call -> {
            if (call.id() == null) {
                return Uni.createFrom().item(Response.accepted().build());
            }
            Revision revision = Revision.of(headers, call);
            return call.method().equals("tools/call")
                    ? calls.serve(request, revision, call, agents)
                    : Uni.createFrom()
                            .item(JsonAnswers.of(200, call.success(revision.complete(resultOf(revision, call, agents))))
                                    .build());
        });
    }

    private Object resultOf(Revision revision, RpcCall call, List<ExposedAgent> agents) {
        String method = call.method();
        if (method.equals("tools/list")) {
            return new Tools(agents.stream().map(AgentTool::of).toList(), CACHE_MILLIS, FOR_THIS_CALLER);
        }
        if (revision.latest() && method.equals("server/discover")) {
            return new Discovered(
                    List.of(Revision.LATEST), CAPABILITIES, CACHE_MILLIS, FOR_THIS_CALLER, new Meta(self));
        }
        if (!revision.latest() && method.equals("initialize")) {
            String asked = call.params().path("protocolVersion").asText();
            return new Initialized(
                    Revision.EARLIER.contains(asked) ? asked : Revision.EARLIER.get(0), CAPABILITIES, self);
        }
        if (!revision.latest() && method.equals("ping")) {
            return Json.object();
        }
        throw RpcError.unknownMethod();
    }
}
