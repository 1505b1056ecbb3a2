package io.rookery.runtime.model;

import io.rookery.contracts.run.Usage;
import io.rookery.runtime.model.dialect.ReplyDraft;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the cost of one attempt.
 *
 * @param status see {@link CallRecord}
 * @param reported the provider's counts so far, if any
 * @param exact whether those are all that the attempt took
 * @param characters how much of the reply had come
 * @param firstToken when the first of those came
 */
public record Bill(
        String status,
        @Nullable Usage reported,
        boolean exact,
        int characters,
        @Nullable Instant firstToken) {
    /** For a request that no model has worked on. */
    static Bill ofNothing(String status) {
        return new Bill(status, Usage.NONE, true, 0, null);
    }

    static Bill of(String status, ReplyDraft draft) {
        Usage reported = draft.reportedUsage();
        return new Bill(status, reported, reported != null && draft.hasStopped(), draft.size(), draft.begunAt());
    }
}
