package io.rookery.kit.config;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rookery.contracts.http.ProblemException;
import io.rookery.kit.loop.Contexts;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Answers from memory. An entry that has grown old is refreshed behind the answer, and stays in use while its source is
 * out of reach. Failures are not kept.
 */
public final class RefreshingCache<K, V> {
    private final Cache<K, Entry<V>> entries;
    private final long maxAgeNanos;
    private final Function<K, Uni<V>> source;

    private record Entry<V>(CompletableFuture<V> value, long checkedAt) {}

    public RefreshingCache(int size, Duration maxAge, Function<K, Uni<V>> source) {
        this.entries =
                Caffeine.newBuilder().maximumSize(size).executor(Runnable::run).build();
        this.maxAgeNanos = maxAge.toNanos();
        this.source = source;
    }

    public Uni<V> get(K key) {
        return Uni.createFrom().deferred(() -> {
            CompletableFuture<V> value = entryFor(key).value();
            // Whoever asked first receives the value on its own event loop; the others go back to theirs.
            Context context = Vertx.currentContext();
            Uni<V> answer = Uni.createFrom().completionStage(value.copy());
            return value.isDone() || context == null ? answer : answer.emitOn(Contexts.inTurn(context));
        });
    }

    public void drop(K key) {
        entries.invalidate(key);
    }

    /** Also drops what is still being fetched, which may have been read before the change. */
    public void dropIf(Predicate<V> outdated) {
        entries.asMap()
                .values()
                .removeIf(entry -> !entry.value().isDone()
                        || entry.value().isCompletedExceptionally()
                        || outdated.test(entry.value().join()));
    }

    private Entry<V> entryFor(K key) {
        long now = System.nanoTime();
        Entry<V> entry = entries.getIfPresent(key);
        if (entry == null) {
            Entry<V> first = new Entry<>(new CompletableFuture<>(), now);
            Entry<V> rival = entries.asMap().putIfAbsent(key, first);
            if (rival != null) {
                return rival;
            }
            fetch(key).subscribe().with(first.value()::complete, failure -> {
                entries.asMap().remove(key, first);
                first.value().completeExceptionally(failure);
            });
            return first;
        }
        if (now - entry.checkedAt() > maxAgeNanos && entry.value().isDone()) {
            refresh(key, entry, new Entry<>(entry.value(), now));
        }
        return entry;
    }

    private void refresh(K key, Entry<V> old, Entry<V> marked) {
        if (!entries.asMap().replace(key, old, marked)) {
            return;
        }
        fetch(key)
                .subscribe()
                .with(
                        value -> entries.asMap()
                                .replace(
                                        key,
                                        marked,
                                        new Entry<>(CompletableFuture.completedFuture(value), marked.checkedAt())),
                        failure -> {
                            if (ProblemException.isRefusal(failure)) {
                                entries.asMap().remove(key, marked);
                            }
                        });
    }

    private Uni<V> fetch(K key) {
        return Uni.createFrom().deferred(() -> source.apply(key));
    }
}
