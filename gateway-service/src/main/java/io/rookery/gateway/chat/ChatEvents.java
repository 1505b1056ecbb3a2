package io.rookery.gateway.chat;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.rookery.contracts.run.NumberedEvent;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunEvent;
import io.rookery.contracts.run.RunStatus;
import io.rookery.gateway.dialect.Notices;
import io.rookery.gateway.door.DialectError;
import io.rookery.gateway.stream.EventBatch;
import io.rookery.gateway.stream.EventBatch.Event;
import io.rookery.gateway.stream.SpokenText;
import io.rookery.kit.run.RunNews;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Retells the news of one run as the dialect's events: one growing text, without what nested agents say. */
final class ChatEvents {

    private final String user;
    private final SpokenText spoken = new SpokenText();
    private String accumulated = "";
    private boolean started;

    record Start(String sessionId, boolean streaming) {}

    record Chunk(String text, String accumulated) {}

    record Finish(
            boolean complete,
            String sessionId,
            @Nullable UUID run,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<PersonRequest> waitingFor) {}

    ChatEvents(String user) {
        this.user = user;
    }

    EventBatch translate(RunNews news) {
        List<Event> events = new ArrayList<>();
        if (!started) {
            started = true;
            events.add(new Event(null, "start", new Start(user, true)));
        }
        for (NumberedEvent numbered : news.events()) {
            retell(numbered.event()).ifPresent(events::add);
        }
        // A client of the dialect sends nothing while a stream is open, so it ends where the run begins to wait.
        Run run = news.run();
        boolean waits = news.settled() && run.status() == RunStatus.WAITING;
        if (waits) {
            chunk(accumulated + (accumulated.isEmpty() ? "" : SpokenText.BETWEEN_MESSAGES) + ChatReply.notice(run))
                    .ifPresent(events::add);
            events.add(new Event(null, "finish", new Finish(false, user, run.id(), run.waitingFor())));
        }
        return new EventBatch(events, waits || news.last());
    }

    private Optional<Event> retell(RunEvent event) {
        if (event instanceof RunEvent.RunCompleted) {
            return Optional.of(new Event(null, "finish", new Finish(true, user, null, List.of())));
        }
        if (event instanceof RunEvent.RunFailed failed) {
            return error(failed.error().message());
        }
        if (event instanceof RunEvent.RunCancelled) {
            return error(Notices.CANCELLED);
        }
        return spoken.take(event) ? chunk(spoken.whole()) : Optional.empty();
    }

    /** Text that is withdrawn shows only in {@code accumulated}. */
    private Optional<Event> chunk(String whole) {
        if (whole.equals(accumulated)) {
            return Optional.empty();
        }
        String added = whole.startsWith(accumulated) ? whole.substring(accumulated.length()) : "";
        accumulated = whole;
        return Optional.of(new Event(null, "chunk", new Chunk(added, whole)));
    }

    private static Optional<Event> error(String message) {
        return Optional.of(new Event(null, "error", new DialectError(message, null)));
    }
}
