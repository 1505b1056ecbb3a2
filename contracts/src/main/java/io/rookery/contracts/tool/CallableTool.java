package io.rookery.contracts.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * A tool as callers see it.
 *
 * @param name unique among the tools that are listed with it
 * @param reference what a {@link DirectCall} calls it
 * @param inputSchema without the bound arguments
 * @param heldBack why its calls are refused, if they are
 */
public record CallableTool(
        String name,
        String reference,
        String description,
        ObjectNode inputSchema,
        @Nullable String heldBack) {}
