package io.rookery.bridge.remote;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Remembers for a while what a server has said. Those who ask at once share one request, and failures are not kept. */
public final class Memo<K, V> {
    private static final int MAX_ENTRIES = 2000;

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
                Uni.createFrom().deferred(source).subscribe().with(fresh::complete, failure -> {
                    known.asMap().remove(key, fresh);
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
