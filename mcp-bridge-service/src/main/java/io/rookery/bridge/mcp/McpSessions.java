package io.rookery.bridge.mcp;

import io.rookery.bridge.remote.Access;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.bridge.remote.ToolServer;
import io.rookery.bridge.wire.Programs;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one session for each server, holder and credential. A server may keep state in a session, so no two users share
 * one, and so no two share a process either.
 */
@Singleton
class McpSessions {
    private static final int MAX_SESSIONS = 10_000;
    private static final long SWEEP_MILLIS = 2000;

    private final Greeter greeter;
    private final Programs programs;

    /** The one that was used longest ago comes first. */
    private final Map<Access.Key, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);

    /** Guarded by the lock of its {@code McpSessions}. One that has left the map is closed by its last user. */
    private static final class Slot {
        final CompletableFuture<McpSession> greeted = new CompletableFuture<>();
        int users;
        boolean dropped;
        long releasedAt = System.nanoTime();

        Optional<McpSession> session() {
            return greeted.isDone() && !greeted.isCompletedExceptionally()
                    ? Optional.of(greeted.join())
                    : Optional.empty();
        }

        boolean isBroken() {
            return greeted.isCompletedExceptionally()
                    || session().filter(session -> !session.wire().isOpen()).isPresent();
        }

        boolean isIdle() {
            return users == 0 && greeted.isDone();
        }

        boolean isOverdue() {
            return isIdle()
                    && session()
                            .filter(session -> System.nanoTime() - releasedAt
                                    < session.wire().idleLimit().toNanos())
                            .isEmpty();
        }
    }

    McpSessions(Greeter greeter, Programs programs, Vertx vertx) {
        this.greeter = greeter;
        this.programs = programs;
        vertx.setPeriodic(SWEEP_MILLIS, ignored -> sweep());
    }

    /** Does the work in the holder's session, and once more in a new one if the server has forgotten that. */
    <T> Uni<T> use(Access access, Function<McpSession, Uni<T>> work) {
        Uni<T> attempt = Uni.createFrom().deferred(() -> {
            Slot slot = acquire(access);
            return Uni.createFrom()
                    .completionStage(slot.greeted.copy())
                    .call(session -> session.requireAlive(access))
                    .chain(work::apply)
                    .onTermination()
                    .invoke((item, failure, cancelled) -> release(access.key(), slot, isExpiry(failure)));
        });
        return attempt.onFailure(McpSessions::isExpiry).recoverWithUni(attempt);
    }

    /** See {@link McpSession#toolChanges}. It opens no session. */
    synchronized long toolChanges(Access access) {
        return Optional.ofNullable(slots.get(access.key()))
                .flatMap(Slot::session)
                .map(McpSession::toolChanges)
                .orElse(0L);
    }

    private synchronized Slot acquire(Access access) {
        Access.Key key = access.key();
        Slot slot = slots.get(key);
        if (slot != null && slot.isBroken()) {
            drop(key, slot);
            slot = null;
        }
        if (slot == null) {
            makeRoomFor(access.server());
            slot = new Slot();
            slots.put(key, slot);
            // It goes on if its first user gives up, so a program that is slow to start is there for the next.
            greeter.greet(access).subscribe().with(slot.greeted::complete, slot.greeted::completeExceptionally);
        }
        slot.users++;
        return slot;
    }

    private synchronized void release(Access.Key key, Slot slot, boolean expired) {
        slot.users--;
        slot.releasedAt = System.nanoTime();
        if (expired || slot.dropped) {
            drop(key, slot);
        }
    }

    private void makeRoomFor(ToolServer server) {
        boolean needsProcess = server.program() && programs.areAllTaken();
        if (needsProcess || slots.size() >= MAX_SESSIONS) {
            slots.entrySet().stream()
                    .filter(entry -> entry.getValue().isIdle())
                    .filter(entry -> !needsProcess
                            || (entry.getKey().server().program()
                                    && !entry.getValue().isBroken()))
                    .findFirst()
                    .ifPresent(entry -> drop(entry.getKey(), entry.getValue()));
        }
    }

    private synchronized void sweep() {
        slots.entrySet().stream()
                .filter(entry -> entry.getValue().isOverdue())
                .toList()
                .forEach(entry -> drop(entry.getKey(), entry.getValue()));
    }

    private void drop(Access.Key key, Slot slot) {
        slots.remove(key, slot);
        slot.dropped = true;
        if (slot.users == 0) {
            slot.session().ifPresent(McpSession::close);
        }
    }

    private static boolean isExpiry(@Nullable Throwable failure) {
        return failure instanceof ServerFailure known && known.kind() == ServerFailure.Kind.SESSION_EXPIRED;
    }
}
