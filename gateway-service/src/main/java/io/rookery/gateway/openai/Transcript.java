package io.rookery.gateway.openai;

import io.rookery.contracts.run.MessageId;
import io.rookery.contracts.run.RunEvent;
import io.rookery.gateway.stream.SpokenText;
import org.jspecify.annotations.Nullable;

/**
 * What the agents that have the conversation say, for a stream that cannot take text back. A second attempt at a message
 * is passed over for as long as it repeats the first; where it differs, it follows whole as a new paragraph.
 */
final class Transcript {
    private final StringBuilder attempt = new StringBuilder();
    private @Nullable MessageId message;
    /** Of the message in hand. */
    private final StringBuilder told = new StringBuilder();

    private boolean hasBegun;

    /** The text that this event adds, if any. */
    String take(RunEvent event) {
        if (event instanceof RunEvent.MessageDelta delta && delta.path().isEmpty()) {
            turnTo(delta.message());
            return add(delta.text());
        }
        if (event instanceof RunEvent.MessageCompleted completed
                && completed.path().isEmpty()) {
            turnTo(completed.message());
            attempt.setLength(0);
            return add(completed.text());
        }
        return "";
    }

    String paragraph(String text) {
        String separator = hasBegun ? SpokenText.BETWEEN_MESSAGES : "";
        hasBegun = true;
        return separator + text;
    }

    private void turnTo(MessageId next) {
        if (!next.equals(message)) {
            attempt.setLength(0);
            if (message == null || message.step() != next.step()) {
                told.setLength(0);
            }
            message = next;
        }
    }

    private String add(String text) {
        int start = attempt.length();
        attempt.append(text);
        int common = Math.min(told.length(), attempt.length());
        if (!told.substring(start, common).equals(attempt.substring(start, common))) {
            told.setLength(0);
        }
        if (attempt.length() <= told.length()) {
            return "";
        }
        String added = attempt.substring(told.length());
        boolean begins = told.isEmpty();
        told.append(added);
        return begins ? paragraph(added) : added;
    }
}
