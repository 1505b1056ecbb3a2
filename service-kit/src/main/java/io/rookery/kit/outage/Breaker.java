package io.rookery.kit.outage;

import io.rookery.contracts.http.Problem;
import io.rookery.contracts.http.ProblemException;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers an outage, so that requests are refused at once and not each after a time-out of its own. It costs nothing
 * until somebody has reason to {@link #suspect} one; then it probes, and goes on until a probe passes.
 */
public final class Breaker {

    private static final long PAUSE_MILLIS = 250;

    private final Vertx vertx;
    private final Supplier<Uni<?>> probe;
    private final AtomicBoolean probing = new AtomicBoolean();
    private volatile @Nullable Problem outage;

    /** The probe ends within a bounded time, and fails with the problem that callers are to see. */
    public Breaker(Vertx vertx, Supplier<Uni<?>> probe) {
        this.vertx = vertx;
        this.probe = probe;
    }

    public Optional<Problem> outage() {
        return Optional.ofNullable(outage);
    }

    public void suspect() {
        if (probing.compareAndSet(false, true)) {
            look();
        }
    }

    private void look() {
        Uni.createFrom()
                .deferred(() -> probe.get().replaceWithVoid())
                .subscribe()
                .with(passed -> note(null), this::note);
    }

    private void note(@Nullable Throwable failure) {
        outage = failure instanceof ProblemException known ? known.problem() : null;
        vertx.setTimer(PAUSE_MILLIS, ignored -> {
            if (outage == null) {
                probing.set(false);
            } else {
                look();
            }
        });
    }
}
