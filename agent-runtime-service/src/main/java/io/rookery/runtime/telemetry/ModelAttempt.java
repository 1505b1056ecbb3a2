package io.rookery.runtime.telemetry;

import io.rookery.contracts.run.Usage;
import io.rookery.contracts.usage.CallRecord;
import io.rookery.projectfile.provider.OperatorProviders;
import io.rookery.runtime.model.catalog.Endpoint;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request to a model, once it has ended.
 *
 * @param target null for the demo stand-in
 * @param firstToken null if nothing came
 */
record ModelAttempt(
        @Nullable Endpoint target,
        String status,
        @Nullable Usage usage,
        Instant start,
        @Nullable Instant firstToken,
        Instant end) {
    String model() {
        return target == null ? OperatorProviders.DEMO : target.name();
    }

    boolean hasFailed() {
        return !status.equals(CallRecord.COMPLETED) && !status.equals(CallRecord.CANCELLED);
    }
}
