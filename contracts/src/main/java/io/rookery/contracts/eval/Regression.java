package io.rookery.contracts.eval;

import java.time.Instant;
import java.util.UUID;

/** A revision has scored worse than the one before it. {@code run} is the eval run. */
public record Regression(
        String suite,
        int version,
        UUID run,
        int revision,
        double score,
        int previousRevision,
        double previousScore,
        double drop,
        Instant at) {}
