package io.rookery.eval.work;

import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

/** Does the work of one {@link Kind}. After a crash any of it may be asked for again, here or on another replica. */
public interface Examiner {

    record Result(@Nullable Double score, Object detail) {}

    Kind kind();

    /** Waits out outages. Cancelling it cancels the run that it has under way. */
    Uni<Result> examine(Trial trial);

    /** What is kept of a trial whose examination has failed. */
    Object detailOfFailure(String cause);

    /** Gives the outcome of an evaluation whose trials are all done, once everybody who must know of it does. */
    Uni<?> conclude(Evaluation evaluation);
}
