package io.rookery.contracts.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * A call of a tool without an agent, which is the input of its run.
 *
 * @param tool as the project file writes it: a built-in, or {@code server.tool}
 */
public record DirectCall(String tool, @Nullable ObjectNode arguments) {

    /** The code of the failure of a call of a tool that does not exist, or not for this caller. */
    public static final String UNKNOWN_TOOL = "unknown_tool";
}
