package io.rookery.kit.run;

import io.rookery.contracts.http.Problem;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.run.Command;
import io.rookery.contracts.run.RunUpdate;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.mutiny.subscription.MultiEmitter;
import io.vertx.core.Context;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Gives a {@link Follower} its topic, its runtime and its clock. Everything happens on the subscriber's event loop. */
final class Following {
    private static final long LOOK_MILLIS = 500;
    private static final int LOOKS_BETWEEN_SENDS = 6;
    private static final Duration ACCEPTANCE_TIMEOUT = Duration.ofSeconds(20);

    private final Context context;
    private final Follower follower;

    /** Asks for the events after an id. */
    private final IntFunction<Uni<RunUpdate.Progress>> runtime;

    private final MultiEmitter<? super RunNews> subscriber;

    private @Nullable UUID receipt;
    private boolean stopped;
    private long alarm = -1;
    private long alarmTime = Follower.NEVER;

    Following(
            Context context,
            Follower follower,
            IntFunction<Uni<RunUpdate.Progress>> runtime,
            MultiEmitter<? super RunNews> subscriber) {
        this.context = context;
        this.follower = follower;
        this.runtime = runtime;
        this.subscriber = subscriber;
    }

    void listen(RunUpdates updates, UUID run) {
        Cancellable listening = updates.listen(run, batch -> step(() -> batch.forEach(this::hear)));
        subscriber.onTermination(() -> {
            listening.cancel();
            step(this::stop);
        });
    }

    /** Sends the command until the runtime accepts or refuses it. */
    void order(Command.StartRun command, OrderDesk desk) {
        step(() -> {
            receipt = command.receipt();
            awaitAcceptance(command, desk, now() + ACCEPTANCE_TIMEOUT.toMillis(), 0);
        });
    }

    void catchUp() {
        step(() -> {});
    }

    private void awaitAcceptance(Command.StartRun command, OrderDesk desk, long deadline, int looks) {
        Optional<String> obstacle = now() >= deadline
                ? Optional.of("No runtime answered within " + ACCEPTANCE_TIMEOUT.toSeconds() + " s")
                : looks == 0 ? Optional.empty() : desk.obstacle().map(Following::firstSentence);
        if (obstacle.isPresent()) {
            fail(outcomeUnknown(obstacle.get(), command.order().run()));
            return;
        }
        if (looks % LOOKS_BETWEEN_SENDS == 0) {
            desk.send(command);
        }
        alarm = context.owner()
                .setTimer(
                        LOOK_MILLIS,
                        ignored -> step(() -> {
                            if (!follower.isConfirmed()) {
                                awaitAcceptance(command, desk, deadline, looks + 1);
                            }
                        }));
    }

    private void hear(RunUpdate update) {
        if (update instanceof RunUpdate.Accepted acceptance) {
            if (acceptance.receipt().equals(receipt)) {
                follower.accepted(acceptance, now());
            }
        } else if (update instanceof RunUpdate.Refused refusal) {
            if (refusal.receipt().equals(receipt)) {
                failUnlessConfirmed(new ProblemException(refusal.problem()));
            }
        } else {
            follower.heard(update, now());
        }
    }

    private void ask() {
        runtime.apply(follower.ask())
                .subscribe()
                .with(
                        answer -> step(() -> follower.answered(answer, now())),
                        failure -> step(() -> askFailed(failure)));
    }

    private void askFailed(Throwable failure) {
        if (!follower.isConfirmed()) {
            fail(failure);
        } else if (ProblemException.isNotFound(failure)) {
            follower.deleted();
        } else {
            follower.unanswered(now());
        }
    }

    /** Makes a change on the event loop, then does whatever the follower wants after it. */
    private void step(Runnable change) {
        context.runOnContext(ignored -> {
            if (stopped) {
                return;
            }
            try {
                change.run();
                if (!stopped) {
                    act();
                }
            } catch (RuntimeException defect) {
                fail(defect);
            }
        });
    }

    private void act() {
        follower.news().ifPresent(news -> {
            subscriber.emit(news);
            if (news.last()) {
                stop();
                subscriber.complete();
            }
        });
        long due = follower.nextAsk();
        long now = now();
        if (due <= now) {
            ask();
        } else if (due < alarmTime) {
            // An alarm that is too early is left to ring, so that a busy stream does not set one for every update.
            context.owner().cancelTimer(alarm);
            alarmTime = due;
            alarm = context.owner().setTimer(due - now, ignored -> step(() -> alarmTime = Follower.NEVER));
        }
    }

    private void failUnlessConfirmed(Throwable failure) {
        if (!follower.isConfirmed()) {
            fail(failure);
        }
    }

    private void fail(Throwable failure) {
        // A command that was sent twice is refused twice.
        if (!stopped && !subscriber.isCancelled()) {
            subscriber.fail(failure);
        }
        stop();
    }

    private void stop() {
        stopped = true;
        context.owner().cancelTimer(alarm);
    }

    private static ProblemException outcomeUnknown(String cause, UUID run) {
        return new ProblemException(
                503,
                "outcome_unknown",
                cause + ", so it is unknown whether run " + run
                        + " will take place. Retry with the same idempotency key.");
    }

    private static String firstSentence(Problem outage) {
        return outage.detail().replaceFirst("\\..*", "");
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }
}
