package io.rookery.contracts.eval;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a gating suite has found of a revision.
 *
 * @param baseline the revision that was live when the eval run began
 * @param run the eval run
 * @param startedAt that run's; of two verdicts on one revision, the later counts
 */
public record GateVerdict(
        String suite,
        int version,
        int revision,
        @Nullable Integer baseline,
        boolean passed,
        String reason,
        UUID run,
        Instant startedAt) {}
