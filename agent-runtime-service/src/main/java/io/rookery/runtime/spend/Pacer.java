package io.rookery.runtime.spend;

import static java.util.Objects.requireNonNull;

import io.rookery.kit.database.Statement;
import io.rookery.projectfile.spec.ProviderLimits;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the calls of all replicas within a provider's limits. The table {@code paces} says until when each limit is booked
 * out. A call may go if that is only a little ahead, and moves it on by its share of a minute.
 */
@Singleton
class Pacer {
    private static final Logger LOG = Logger.getLogger(Pacer.class);

    /** Chat may book further ahead than background work, and so goes first on whichever replica it is. */
    private static final double CHAT_SECONDS_AHEAD = 3;

    private static final double BACKGROUND_SECONDS_AHEAD = 1;

    /** A minute, what may be booked ahead, and a second for delays on the way: so no minute sees more than the limit. */
    private static final double SECONDS_FOR_A_LIMIT = 60 + CHAT_SECONDS_AHEAD + 1;

    /** Corrections and new limits can bring a call's time forward. */
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    private static final String NOW = "extract(epoch from now())::float8";

    private final Pool database;
    private final Vertx vertx;
    private final Context context;
    private final Map<Line, Deque<Waiter>> lines = new HashMap<>();

    private record Line(String provider, boolean background) {}

    private record Waiter(double requestSeconds, double tokenSeconds, CompletableFuture<Void> turn) {}

    Pacer(Pool database, Vertx vertx) {
        this.database = database;
        this.vertx = vertx;
        this.context = ((VertxInternal) vertx).createEventLoopContext();
    }

    /** Ends when the call may go. Cancelling gives up its place. */
    Uni<Void> await(String provider, ProviderLimits limits, long tokens, boolean background) {
        if (limits.equals(ProviderLimits.NONE)) {
            return Uni.createFrom().voidItem();
        }
        Waiter waiter = new Waiter(
                seconds(1, limits.requestsPerMinute()),
                seconds(tokens, limits.tokensPerMinute()),
                new CompletableFuture<>());
        Line line = new Line(provider, background);
        context.runOnContext(ignored -> {
            boolean served = lines.containsKey(line);
            lines.computeIfAbsent(line, key -> new ArrayDeque<>()).add(waiter);
            if (!served) {
                serve(line);
            }
        });
        return Uni.createFrom()
                .completionStage(waiter.turn())
                .onCancellation()
                .invoke(() -> waiter.turn().cancel(false));
    }

    /** A call took this many tokens more than it was let in with, or fewer. */
    void correct(String provider, ProviderLimits limits, long moreTokens) {
        if (limits.tokensPerMinute() != null && moreTokens != 0) {
            Statement.rows(
                            database,
                            "update paces set tokens_until = greatest(tokens_until, " + NOW
                                    + ") + ? where provider = ?",
                            seconds(moreTokens, limits.tokensPerMinute()),
                            provider)
                    .subscribe()
                    .with(done -> {}, failure -> LOG.debugf("A pace was not corrected: %s", failure));
        }
    }

    private void serve(Line line) {
        Deque<Waiter> waiters = requireNonNull(lines.get(line));
        while (!waiters.isEmpty() && waiters.element().turn().isDone()) {
            waiters.remove();
        }
        if (waiters.isEmpty()) {
            lines.remove(line);
            return;
        }
        Waiter first = waiters.element();
        book(line, first)
                .onFailure()
                .invoke(failure -> LOG.debugf("A call waits for the database: %s", failure))
                .onFailure()
                .recoverWithItem(LONGEST_PAUSE_MILLIS)
                .subscribe()
                .with(pause -> context.runOnContext(ignored -> {
                    if (pause > 0) {
                        vertx.setTimer(Math.min(pause, LONGEST_PAUSE_MILLIS), timer -> serve(line));
                    } else {
                        first.turn().complete(null);
                        serve(line);
                    }
                }));
    }

    /** Gives 0 if the call has been booked, and else the milliseconds until it could be. */
    private Uni<Long> book(Line line, Waiter waiter) {
        double ahead = line.background() ? BACKGROUND_SECONDS_AHEAD : CHAT_SECONDS_AHEAD;
        return new Statement()
                .with(
                        "booked",
                        """
                        insert into paces as p values (?, %1$s + ?, %1$s + ?)
                        on conflict (provider) do update
                        set requests_until = excluded.requests_until + greatest(p.requests_until - %1$s, 0),
                            tokens_until = excluded.tokens_until + greatest(p.tokens_until - %1$s, 0)
                        where greatest(p.requests_until, p.tokens_until) <= %1$s + ?
                        returning provider""".formatted(NOW),
                        line.provider(),
                        waiter.requestSeconds(),
                        waiter.tokenSeconds(),
                        ahead)
                .run(database, """
                        select case when exists (select from booked) then 0 else greatest(1,
                            (select ceil(1000 * (greatest(requests_until, tokens_until) - %s - ?)) from paces where provider = ?)) end::bigint""".formatted(NOW), ahead, line.provider())
                .map(rows -> rows.iterator().next().getLong(0));
    }

    private static double seconds(long amount, @Nullable Number perMinute) {
        return perMinute == null ? 0 : amount * SECONDS_FOR_A_LIMIT / perMinute.doubleValue();
    }
}
