package io.rookery.bridge.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.micrometer.core.instrument.MeterRegistry;
import io.rookery.bridge.remote.Access;
import io.rookery.bridge.remote.ListedTool;
import io.rookery.bridge.remote.Memo;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.ToolListing;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What each server offers, remembered briefly. It is asked in a session that is nobody's, where that gives the same. */
@Singleton
class Listings {
    private static final Duration FRESH = Duration.ofSeconds(30);
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int MAX_PAGES = 200;
    private static final int MAX_MIB = 4;

    /** Where a secret can be struck out of a schema without changing what fits it. */
    private static final List<String> SCHEMA_PROSE = List.of("title", "description", "default");

    private final McpSessions sessions;
    private final MeterRegistry meters;
    private final Memo<Source, List<ListedTool>> known = new Memo<>(FRESH);

    private record Source(Access.Key session, long toolChanges) {}

    Listings(McpSessions sessions, MeterRegistry meters) {
        this.sessions = sessions;
        this.meters = meters;
    }

    Uni<List<ListedTool>> of(Access access) {
        Access asker = askerFor(access);
        return known.get(sourceOf(asker), () -> fetch(asker));
    }

    void forget(Access access) {
        known.forget(sourceOf(askerFor(access)));
    }

    /** Tools that have changed in a user's session may have done so for that user alone. */
    private Access askerFor(Access access) {
        return sessions.toolChanges(access) > 0 ? access : access.shared();
    }

    private Source sourceOf(Access asker) {
        return new Source(asker.key(), sessions.toolChanges(asker));
    }

    private Uni<List<ListedTool>> fetch(Access access) {
        return sessions.use(access, session -> new Pages(access, session).all())
                .ifNoItem()
                .after(PATIENCE)
                .fail()
                .onItemOrFailure()
                .invoke((tools, failure) -> meters.counter(
                                "rookery.tool.listings", "outcome", failure == null ? "listed" : "failed")
                        .increment());
    }

    private static final class Pages {
        private final Access access;
        private final McpSession session;
        private final Map<String, ListedTool> tools = new LinkedHashMap<>();
        private final Set<String> cursors = new HashSet<>();
        private long bytes;

        Pages(Access access, McpSession session) {
            this.access = access;
            this.session = session;
        }

        Uni<List<ListedTool>> all() {
            return session.offersTools()
                    ? from(Json.object())
                    : Uni.createFrom().item(List.of());
        }

        private Uni<List<ListedTool>> from(ObjectNode params) {
            return session.request(access, "tools/list", params).chain(this::keepAndFollow);
        }

        private Uni<List<ListedTool>> keepAndFollow(JsonNode page) {
            bytes += Json.bytes(page).length;
            if (bytes > (MAX_MIB << 20) || cursors.size() >= MAX_PAGES) {
                throw ServerFailure.notRun(
                        "its list of tools is longer than " + MAX_MIB + " MiB or " + MAX_PAGES + " pages");
            }
            page.path("tools")
                    .valueStream()
                    .flatMap(tool -> describe(tool).stream())
                    .forEach(tool -> tools.putIfAbsent(tool.tool().name(), tool));
            String next = page.path("nextCursor").asText("");
            return next.isEmpty() || !cursors.add(next)
                    ? Uni.createFrom().item(List.copyOf(tools.values()))
                    : from(Json.object().put("cursor", next));
        }

        /** Empty for a tool that could never be called. */
        private Optional<ListedTool> describe(JsonNode tool) {
            String name = tool.path("name").asText("");
            if (name.isEmpty() || tool.at("/execution/taskSupport").asText().equals("required")) {
                return Optional.empty();
            }
            ObjectNode schema = tool.get("inputSchema") instanceof ObjectNode given
                    ? given
                    : Json.object().put("type", "object");
            SCHEMA_PROSE.forEach(field -> schema.findParents(field).stream()
                    .filter(parent -> parent.get(field).isTextual())
                    .forEach(parent -> ((ObjectNode) parent)
                            .put(field, access.hideSecrets(parent.get(field).textValue()))));
            JsonNode hints = tool.path("annotations");
            return (session.isLatest()
                            ? MirroredHeaders.declaredIn(name, schema)
                            : Optional.of(Map.<String, List<String>>of()))
                    .map(mirrored -> new ListedTool(
                            new ToolListing.Tool(
                                    name,
                                    access.hideSecrets(tool.path("description").asText("")),
                                    schema,
                                    hints.path("readOnlyHint").booleanValue()),
                            hints.path("readOnlyHint").booleanValue()
                                    || hints.path("idempotentHint").booleanValue(),
                            mirrored));
        }
    }
}
