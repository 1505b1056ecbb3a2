package io.rookery.bridge.call;

import io.rookery.contracts.tool.ToolCallResult;
import io.smallrye.mutiny.Uni;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A call that this replica is busy with, as its askers see it. */
final class Flight {
    private final CompletableFuture<ToolCallResult> result = new CompletableFuture<>();
    private @Nullable ToolCallResult interim;
    private CompletableFuture<Boolean> changed = new CompletableFuture<>();

    CompletableFuture<ToolCallResult> result() {
        return result;
    }

    /** The result, or before it any progress or question whose serial is above {@code after}. */
    Uni<ToolCallResult> news(long after) {
        return Uni.createFrom().deferred(() -> newsNow(after));
    }

    void tell(ToolCallResult news) {
        CompletableFuture<Boolean> waiting;
        synchronized (this) {
            if (interim != null && interim.serial() >= news.serial()) {
                return;
            }
            interim = news;
            waiting = changed;
            changed = new CompletableFuture<>();
        }
        waiting.complete(true);
    }

    // Copies, because an asker that leaves cancels what it was waiting for.
    private synchronized Uni<ToolCallResult> newsNow(long after) {
        if (result.isDone()) {
            return Uni.createFrom().completionStage(result.copy());
        }
        if (interim != null && interim.serial() > after) {
            return Uni.createFrom().item(interim);
        }
        return Uni.createFrom()
                .completionStage(CompletableFuture.anyOf(result, changed))
                .chain(() -> news(after));
    }
}
