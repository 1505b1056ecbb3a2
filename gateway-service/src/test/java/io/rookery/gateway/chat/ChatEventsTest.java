package io.rookery.gateway.chat;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.run.MessageId;
import io.rookery.contracts.run.NumberedEvent;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunEvent;
import io.rookery.contracts.run.RunStatus;
import io.rookery.contracts.run.Usage;
import io.rookery.gateway.chat.ChatEvents.Chunk;
import io.rookery.gateway.stream.EventBatch;
import io.rookery.kit.run.RunNews;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChatEventsTest {
    private static final UUID RUN = new UUID(1, 1);

    @Test
    void withdrawnTextLeavesTheAccumulatedTextAndNestedTextNeverEntersIt() {
        List<Object> data = retold(
                new RunEvent.MessageCompleted(RUN, List.of(), "desk", new MessageId(1, 1), "Wait."),
                delta(List.of("desk", "researcher"), new MessageId(2, 1), "notes"),
                delta(List.of(), new MessageId(3, 1), "Wro"),
                new RunEvent.MessageReset(RUN, List.of(), "desk", new MessageId(3, 1)),
                delta(List.of(), new MessageId(3, 2), "Ri"),
                new RunEvent.MessageCompleted(RUN, List.of(), "desk", new MessageId(3, 2), "Right."));

        assertThat(data)
                .containsExactly(
                        new ChatEvents.Start("ann", true),
                        new Chunk("Wait.", "Wait."),
                        new Chunk("\n\nWro", "Wait.\n\nWro"),
                        new Chunk("", "Wait."),
                        new Chunk("\n\nRi", "Wait.\n\nRi"),
                        new Chunk("ght.", "Wait.\n\nRight."));
    }

    private static RunEvent delta(List<String> path, MessageId message, String text) {
        return new RunEvent.MessageDelta(RUN, path, "desk", message, 0, text);
    }

    private static List<Object> retold(RunEvent... events) {
        Run run = new Run(
                RUN,
                RUN,
                "desk",
                "",
                1,
                RunStatus.RUNNING,
                null,
                Usage.NONE,
                List.of(),
                null,
                null,
                Instant.EPOCH,
                null,
                null);
        List<NumberedEvent> numbered =
                Stream.of(events).map(event -> new NumberedEvent(null, event)).toList();
        return new ChatEvents("ann")
                .translate(new RunNews(run, numbered, false, false)).events().stream()
                        .map(EventBatch.Event::data)
                        .toList();
    }
}
