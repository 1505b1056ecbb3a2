package io.rookery.eval.work;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Work that finds out for itself what there is to do. One round goes at a time; a request during it asks for another. */
public final class Chore {

    private static final Logger LOG = Logger.getLogger(Chore.class);
    private static final Duration LONGEST_ROUND = Duration.ofMinutes(2);

    private final String what;
    private final Supplier<Uni<?>> round;
    private final AtomicInteger wanted = new AtomicInteger();
    private volatile boolean failing;

    public Chore(String what, Supplier<Uni<?>> round) {
        this.what = what;
        this.round = round;
    }

    /** Does the work for each item in turn. One that fails holds up no other, and comes again in a later round. */
    public static <T> Uni<Void> forEach(List<T> items, Function<T, Uni<?>> work) {
        return Multi.createFrom()
                .iterable(items)
                .onItem()
                .transformToMulti(item ->
                        Uni.createFrom().voidItem().call(() -> work.apply(item)).toMulti())
                .collectFailures()
                .concatenate()
                .onItem()
                .ignoreAsUni();
    }

    public void request() {
        if (wanted.getAndIncrement() == 0) {
            begin();
        }
    }

    private void begin() {
        int served = wanted.get();
        Uni.createFrom()
                .voidItem()
                .call(round)
                // A connection that has gone silent must not end the chore for good.
                .ifNoItem()
                .after(LONGEST_ROUND)
                .fail()
                .subscribe()
                .with(done -> end(served, null), failure -> end(served, failure));
    }

    private void end(int served, @Nullable Throwable failure) {
        if (failure != null && !failing) {
            LOG.warnf("Cannot %s yet, and will keep trying: %s", what, failure.toString());
        }
        failing = failure != null;
        if (wanted.addAndGet(-served) > 0) {
            begin();
        }
    }
}
