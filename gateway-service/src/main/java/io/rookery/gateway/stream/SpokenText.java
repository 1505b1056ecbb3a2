package io.rookery.gateway.stream;

import io.rookery.contracts.run.MessageId;
import io.rookery.contracts.run.RunEvent;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the agents that have the conversation have said in a run, as one text: nothing of tools or nested agents. */
public final class SpokenText {
    public static final String BETWEEN_MESSAGES = "\n\n";

    private final Map<MessageId, String> messages = new LinkedHashMap<>();

    /** Says whether the event is one that bears on the text. */
    public boolean take(RunEvent event) {
        if (event instanceof RunEvent.MessageDelta delta && delta.path().isEmpty()) {
            messages.merge(delta.message(), delta.text(), String::concat);
        } else if (event instanceof RunEvent.MessageCompleted completed
                && completed.path().isEmpty()
                && !completed.text().isEmpty()) {
            messages.put(completed.message(), completed.text());
        } else if (event instanceof RunEvent.MessageReset reset) {
            messages.remove(reset.message());
        } else {
            return false;
        }
        return true;
    }

    public String whole() {
        return String.join(BETWEEN_MESSAGES, messages.values());
    }
}
