package io.rookery.contracts.widget;

import org.jspecify.annotations.Nullable;

/**
 * What a widget's admin key reads and changes.
 *
 * @param revision the live revision that {@code instruction} and {@code model} were read from
 * @param instruction null if the agent is a workflow, or is gone; left out of a change, it and the model stay as they are
 * @param model null for the project's default
 */
public record WidgetSetup(
        @Nullable Integer revision,
        @Nullable String instruction,
        @Nullable String model,
        @Nullable WidgetLooks looks) {}
