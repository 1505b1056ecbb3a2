package io.rookery.bridge.remote;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Remembers for a while what a server has said. Those who ask at once share one request. Of failures it keeps
 * only a long silence, for half a minute, or everybody would wait for a server that hangs.
 */
public final class Memo<K, V> {
    private static final int MAX_ENTRIES = 2000;

    private static final Duration SLOW = Duration.ofSeconds(3);
    private static final Executor AFTER_A_REST = CompletableFuture.delayedExecutor(30, TimeUnit.SECONDS, Runnable::run);

    private final Cache<K, CompletableFuture<V>> known;

    public Memo(Duration life) {
        known = Caffeine.newBuilder()
                .maximumSize(MAX_ENTRIES)
                .expireAfterWrite(life)
                .executor(Runnable::run)
                .build();
    }

    public Uni<V> get(K key, Supplier<Uni<? extends V>> source) {
        return Uni.createFrom().deferred(() -> {
            CompletableFuture<V> fresh = new CompletableFuture<>();
            CompletableFuture<V> earlier = known.asMap().putIfAbsent(key, fresh);
            if (earlier == null) {
                long began = System.nanoTime();
                Uni.createFrom().deferred(source).subscribe().with(fresh::complete, failure -> {
                    if (System.nanoTime() - began > SLOW.toNanos()
                            && ServerFailure.of(failure).status() == 0) {
                        // Put back, so that its life is counted from now.
                        known.asMap().replace(key, fresh, fresh);
                        AFTER_A_REST.execute(() -> known.asMap().remove(key, fresh));
                    } else {
                        known.asMap().remove(key, fresh);
                    }
                    fresh.completeExceptionally(failure);
                });
            }
            // A copy, because an asker that leaves cancels what it was waiting for.
            return Uni.createFrom()
                    .completionStage(requireNonNullElse(earlier, fresh).copy());
        });
    }

    public void forget(K key) {
        known.invalidate(key);
    }

    /** Leaves it if it has been replaced meanwhile. */
    public void forgetIf(K key, Predicate<V> outdated) {
        CompletableFuture<V> entry = known.getIfPresent(key);
        if (entry != null && entry.isDone() && !entry.isCompletedExceptionally() && outdated.test(entry.join())) {
            known.asMap().remove(key, entry);
        }
    }
}
