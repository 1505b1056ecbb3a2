package io.rookery.runtime.trigger;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.run.RunError;
import io.rookery.kit.database.Statement;
import io.rookery.projectfile.schedule.Schedule;
import io.rookery.projectfile.spec.TriggerSpec;
import io.rookery.runtime.backlog.Census;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Makes the watchers of schedules. */
@Singleton
class Clocks {
    private static final Logger LOG = Logger.getLogger(Clocks.class);
    private static final Duration RETRY = Duration.ofSeconds(1);

    /** A timer does not notice that the machine's clock was set, or that the machine slept. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    private static final RunError OVERLAP = new RunError("overlap", "An earlier run of the trigger had not ended.");
    private static final RunError FULL =
            new RunError("backlog_full", "The project had as many tasks queued as it may.");

    private final Vertx vertx;
    private final Pool database;
    private final Places places;
    private final Firings firings;
    private final Misses misses;
    private final Census census;

    Clocks(Vertx vertx, Pool database, Places places, Firings firings, Misses misses, Census census) {
        this.vertx = vertx;
        this.database = database;
        this.places = places;
        this.firings = firings;
        this.misses = misses;
        this.census = census;
    }

    Watcher of(Watch watch, LiveTrigger trigger) {
        return new Ticker(watch, trigger);
    }

    private final class Ticker extends Watcher {
        private final Watch watch;
        private final Schedule schedule;
        private volatile long timer = -1;

        Ticker(Watch watch, LiveTrigger trigger) {
            super(trigger);
            this.watch = watch;
            this.schedule = cronOf(trigger).ticks();
        }

        @Override
        void start() {
            waitUntil(Instant.now());
        }

        @Override
        void interrupt() {
            vertx.cancelTimer(timer);
        }

        private void waitUntil(Instant due) {
            long millis = Math.min(Duration.between(Instant.now(), due).toMillis(), LONGEST_WAIT.toMillis());
            timer = vertx.setTimer(Math.max(millis, 0) + 1, ignored -> {
                if (isStopped()) {
                    return;
                }
                if (Instant.now().isBefore(due)) {
                    waitUntil(due);
                } else {
                    round();
                }
            });
        }

        private void round() {
            Instant now = Instant.now();
            places.lastTick(watch)
                    .map(last -> Ticks.due(schedule, cronOf(trigger()).missed(), last, now))
                    .onItem()
                    .transformToMulti(Multi.createFrom()::iterable)
                    .select()
                    .first(tick -> !isStopped())
                    .call(tick -> fire(trigger(), tick).chain(() -> places.passTick(watch, tick)))
                    .onItem()
                    .ignoreAsUni()
                    .subscribe()
                    .with(done -> schedule.after(now).ifPresent(this::waitUntil), failure -> {
                        LOG.debugf("The %s will try again: %s", trigger(), failure);
                        waitUntil(Instant.now().plus(RETRY));
                    });
        }
    }

    private Uni<Void> fire(LiveTrigger trigger, Instant tick) {
        Occasion occasion = Occasion.ofTick(tick, cronOf(trigger));
        return Statement.rows(
                        database,
                        """
                        select exists (select from runs where id = ?) as fired,
                               exists (select from runs where project = ? and trigger = ? and ended_at is null) as busy""",
                        Firings.runOf(trigger, occasion),
                        trigger.project().id(),
                        trigger.name())
                .chain(rows -> rows.get(0).getBoolean("fired")
                        ? Uni.createFrom().voidItem()
                        : obstacleTo(trigger, rows.get(0).getBoolean("busy"))
                                .map(obstacle -> misses.note(trigger, occasion.id(), Misses.SKIPPED, obstacle))
                                .orElseGet(() -> firings.startOrReject(
                                        trigger, occasion, Origins.of(trigger, occasion.id()), null)));
    }

    private Optional<RunError> obstacleTo(LiveTrigger trigger, boolean busy) {
        if (busy && cronOf(trigger).overlap() == TriggerSpec.Overlap.SKIP) {
            return Optional.of(OVERLAP);
        }
        return census.isFull(trigger.project().id(), true) ? Optional.of(FULL) : Optional.empty();
    }

    private static TriggerSpec.Cron cronOf(LiveTrigger trigger) {
        return requireNonNull(trigger.spec().cron());
    }
}
