package io.rookery.gateway.widget;

import io.rookery.contracts.run.NumberedEvent;
import io.rookery.contracts.run.RunEvent;
import io.rookery.gateway.stream.EventBatch;
import io.rookery.gateway.stream.EventBatch.Event;
import io.rookery.gateway.stream.SpokenText;
import io.rookery.kit.run.RunNews;
import io.smallrye.mutiny.Multi;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Retells the news of a run for a visitor: one growing text, and then that the conversation is to be read again. */
final class WidgetEvents {
    private final SpokenText spoken = new SpokenText();
    private final boolean joinsLate;
    private String sent = "";

    /** {@code replaces} says that text was withdrawn, and this is all that is left. */
    record Text(String text, boolean replaces) {}

    private WidgetEvents(boolean joinsLate) {
        this.joinsLate = joinsLate;
    }

    /** For the visitor who has just spoken. It ends wherever the run comes to rest. */
    static Multi<EventBatch> ofTurn(Multi<RunNews> news) {
        return news.map(new WidgetEvents(false)::translate);
    }

    /** For a visitor who has read the conversation. It lasts while the run waits for somebody else. */
    static Multi<EventBatch> ofRest(Multi<RunNews> news) {
        return news.map(new WidgetEvents(true)::translate);
    }

    private EventBatch translate(RunNews news) {
        news.events().stream()
                .map(NumberedEvent::event)
                .filter(event -> !(joinsLate && event instanceof RunEvent.MessageCompleted))
                .forEach(spoken::take);
        List<Event> events = new ArrayList<>();
        String whole = spoken.whole();
        if (!whole.equals(sent)) {
            boolean grew = whole.startsWith(sent);
            events.add(new Event(null, "text", new Text(grew ? whole.substring(sent.length()) : whole, !grew)));
            sent = whole;
        }
        boolean ends = news.last()
                || (news.settled() && (!joinsLate || WidgetPrompt.of(news.run()).isPresent()));
        if (ends) {
            events.add(new Event(null, "end", Map.of()));
        }
        return new EventBatch(events, ends);
    }
}
