package io.rookery.gateway.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.kit.run.RunNews;
import io.smallrye.mutiny.Multi;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A tool of one of Rookery's MCP servers, for one caller. Each call of it is a run. */
interface OfferedTool {

    /** An entry of {@code tools/list}. */
    record Description(
            String name,
            String description,
            ObjectNode inputSchema,
            @Nullable ObjectNode outputSchema) {}

    Description description();

    ExposedAgent agent();

    /** The id of an earlier run, if the call only asks for its result. */
    Optional<String> runToFetch(ToolCall call);

    /** For a call that fetches nothing. */
    Multi<RunNews> begin(RoutingContext request, ToolCall call);

    ToolResult resultOf(Standing standing);

    /** Tells a model how to come by the result of a run later. */
    String howToFetch(String run);
}
