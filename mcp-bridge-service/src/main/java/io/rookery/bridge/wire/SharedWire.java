package io.rookery.bridge.wire;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.bridge.remote.Access;
import io.rookery.bridge.remote.Exchanges;
import io.rookery.bridge.remote.Rpc;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.contracts.json.Json;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.MultiEmitter;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A wire on which all that the server says comes in one stream, and is sorted to the requests that are open. */
abstract class SharedWire implements Wire {
    private final Map<JsonNode, Listener> open = new ConcurrentHashMap<>();
    private final AtomicLong sent = new AtomicLong();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile Consumer<Rpc> unprompted = message -> {};

    /** Only the thread that reads the stream touches it. */
    private long unansweredLength;

    private record Listener(long order, MultiEmitter<? super Rpc> messages) {}

    /** Ends when the server has the message. */
    abstract Uni<Void> write(Access access, String message);

    abstract void disconnect();

    @Override
    public Multi<Rpc> send(Access access, Rpc message, Map<String, String> headers) {
        return Multi.createFrom().emitter(messages -> {
            JsonNode id = message.isRequest() ? message.id() : null;
            if (id != null) {
                open.put(id, new Listener(sent.incrementAndGet(), messages));
                messages.onTermination(() -> open.remove(id));
            }
            if (closed.get()) {
                messages.fail(new ServerFailure(ServerFailure.Kind.SESSION_EXPIRED, 0, "it has ended"));
                return;
            }
            write(access, Json.write(message))
                    .subscribe()
                    .with(
                            written -> {
                                if (id == null) {
                                    messages.complete();
                                }
                            },
                            messages::fail);
        });
    }

    @Override
    public boolean isOpen() {
        return !closed.get();
    }

    @Override
    public void onUnprompted(Consumer<Rpc> listener) {
        unprompted = listener;
    }

    @Override
    public void close(Access access) {
        end("its session was closed");
    }

    /** What is not JSON-RPC, such as a line of a program's log, is passed over. */
    void read(String text) {
        unansweredLength += text.length() + 1;
        if (unansweredLength > Exchanges.MAX_ANSWER_BYTES) {
            end(Exchanges.TOO_LARGE);
        } else if (text.startsWith("{")) {
            parse(text).ifPresent(this::sort);
        }
    }

    void end(String reason) {
        if (closed.compareAndSet(false, true)) {
            disconnect();
            List.copyOf(open.values()).forEach(listener -> listener.messages().fail(ServerFailure.lost(reason)));
        }
    }

    private void sort(Rpc message) {
        Listener listener = listenerOf(message);
        if (listener == null) {
            unprompted.accept(message);
            return;
        }
        if (message.method() == null) {
            unansweredLength = 0;
        }
        listener.messages().emit(message);
    }

    private @Nullable Listener listenerOf(Rpc message) {
        if (message.isRequest()) {
            // It does not say which call it is for. All of them are the same user's, and the newest is the likeliest.
            return open.values().stream()
                    .max(Comparator.comparingLong(Listener::order))
                    .orElse(null);
        }
        JsonNode id =
                message.method() == null ? message.id() : message.parameters().get("progressToken");
        return id == null ? null : open.get(id);
    }

    private static Optional<Rpc> parse(String text) {
        try {
            return Optional.of(Json.read(text, Rpc.class));
        } catch (UncheckedIOException notRpc) {
            return Optional.empty();
        }
    }
}
