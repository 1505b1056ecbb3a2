package io.rookery.bridge.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.bridge.remote.Access;
import io.rookery.bridge.remote.Exchanges;
import io.rookery.bridge.remote.Rpc;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.bridge.wire.HttpWire;
import io.rookery.bridge.wire.Programs;
import io.rookery.bridge.wire.SseWire;
import io.rookery.bridge.wire.Wire;
import io.rookery.contracts.json.Json;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Finds out what a server speaks, newest first: 2026-07-28, then {@code initialize}, then the old SSE transport. */
@Singleton
class Greeter {
    private static final List<String> EARLIER = List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");
    private static final Set<Integer> NO_STREAMABLE_HTTP = Set.of(400, 404, 405);

    /** Some servers of earlier revisions never answer what they do not know. */
    private static final Duration PROBE = Duration.ofSeconds(5);

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** A program may have to be fetched before it starts. */
    private static final Duration PATIENCE_WITH_PROGRAMS = Duration.ofMinutes(1);

    private final Exchanges exchanges;
    private final Programs programs;

    Greeter(Exchanges exchanges, Programs programs) {
        this.exchanges = exchanges;
        this.programs = programs;
    }

    /** However it fails, no tool was called. */
    Uni<McpSession> greet(Access access) {
        return connect(access)
                .chain(wire -> closingOnFailure(access, wire, newestFirst(access, wire)))
                .onFailure(failure ->
                        NO_STREAMABLE_HTTP.contains(ServerFailure.of(failure).status()))
                // The first refusal says more about a wrong address than the second.
                .recoverWithUni(refusal -> overSse(access)
                        .onFailure(failure -> !ServerFailure.isUnauthorized(failure))
                        .transform(ignored -> refusal))
                .onFailure()
                .transform(failure -> ServerFailure.of(failure).as(ServerFailure.Kind.NOT_RUN));
    }

    private Uni<Wire> connect(Access access) {
        return access.server().program()
                ? programs.start(access.server())
                : Uni.createFrom().item(new HttpWire(exchanges));
    }

    private Uni<McpSession> newestFirst(Access access, Wire wire) {
        return discover(access, wire)
                .onFailure(Greeter::mayBeEarlier)
                .recoverWithUni(() -> wire.isOpen()
                        // A program that was too slow for the probe may yet speak only the latest revision.
                        ? initialize(access, wire)
                                .onFailure(Rpc.Refusal.class)
                                .recoverWithUni(() -> discover(access, wire))
                        // Some programs end at a request that they do not know.
                        : connect(access).chain(again -> closingOnFailure(access, again, initialize(access, again))));
    }

    private Uni<McpSession> overSse(Access access) {
        return SseWire.open(exchanges, access).chain(wire -> closingOnFailure(access, wire, initialize(access, wire)));
    }

    private static Uni<McpSession> discover(Access access, Wire wire) {
        McpSession session = new McpSession(wire, access, McpSession.LATEST);
        return session.request(access, "server/discover", Json.object())
                .ifNoItem()
                .after(PROBE)
                .fail()
                .map(found -> {
                    if (found.path("supportedVersions")
                            .valueStream()
                            .map(JsonNode::asText)
                            .noneMatch(McpSession.LATEST::equals)) {
                        throw ServerFailure.lost("it speaks no revision of MCP that Rookery does");
                    }
                    return session.agreed(McpSession.LATEST, found.path("capabilities"));
                });
    }

    private static Uni<McpSession> initialize(Access access, Wire wire) {
        McpSession session = new McpSession(wire, access, null);
        ObjectNode params = Json.object()
                .put("protocolVersion", EARLIER.get(0))
                .<ObjectNode>set("capabilities", McpSession.CAPABILITIES)
                .set("clientInfo", McpSession.ROOKERY);
        return session.request(access, "initialize", params)
                .ifNoItem()
                .after(access.server().program() ? PATIENCE_WITH_PROGRAMS : PATIENCE)
                .fail()
                .map(found -> {
                    String version = found.path("protocolVersion").asText();
                    if (!EARLIER.contains(version)) {
                        throw ServerFailure.notRun("it speaks no revision of MCP that Rookery does");
                    }
                    return session.agreed(version, found.path("capabilities"));
                })
                .call(() -> session.tell(access, Rpc.notification("notifications/initialized", Json.object())));
    }

    /** Not if the server cannot be reached or wants a credential: asking in another way would change nothing. */
    private static boolean mayBeEarlier(Throwable failure) {
        ServerFailure known = ServerFailure.of(failure);
        return known.kind() != ServerFailure.Kind.NOT_RUN || (known.status() >= 400 && known.status() != 401);
    }

    private static Uni<McpSession> closingOnFailure(Access access, Wire wire, Uni<McpSession> greeting) {
        return greeting.onFailure().invoke(() -> wire.close(access));
    }
}
