package io.rookery.bridge.call;

import io.rookery.contracts.tool.ToolCallResult;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code calls}.
 *
 * @param attended whether the claim's replica is another one, and lives
 * @param interim the latest progress or question of an open call
 * @param result null while the call is open
 */
record CallRecord(
        String subject,
        boolean repeatable,
        UUID claim,
        int attempt,
        boolean attended,
        boolean cancelled,
        @Nullable ToolCallResult interim,
        @Nullable ToolCallResult result) {}
