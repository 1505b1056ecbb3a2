package io.rookery.contracts.eval;

import org.jspecify.annotations.Nullable;

/** {@code conversations} is how many of the latest to take; left out, 20. */
public record ReplayRequest(
        @Nullable Integer revision, @Nullable Integer conversations) {}
