package io.rookery.contracts.tool;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** How far a call has come, in its server's own units and words. */
public record CallProgress(
        @Nullable BigDecimal progress,
        @Nullable BigDecimal total,
        @Nullable String message) {}
