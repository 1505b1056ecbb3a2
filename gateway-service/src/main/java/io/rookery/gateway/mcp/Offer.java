package io.rookery.gateway.mcp;

import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one address serves to one caller.
 *
 * @param tools asked for only when they are needed, since that may take a call to each tool server
 */
record Offer(@Nullable String instructions, Uni<Tools> tools) {

    /** {@code unreachable} are the servers whose tools are missing. */
    record Tools(List<OfferedTool> offered, List<String> unreachable) {

        Optional<OfferedTool> named(@Nullable String name) {
            return offered.stream()
                    .filter(tool -> tool.description().name().equals(name))
                    .findFirst();
        }
    }
}
