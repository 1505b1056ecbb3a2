package io.rookery.gateway.openai;

import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Ends a message that asks the user something. The protocol has no ids, but a front end sends each message back, so the
 * reply finds the run that waits for it. It is a link definition, which rendered Markdown does not show.
 */
record QuestionMark(UUID run, UUID request) {
    private static final String ID = "(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})";
    private static final Pattern MARK = Pattern.compile("\\[rookery]: # \\(" + ID + " " + ID + "\\)");

    static Optional<QuestionMark> in(String text) {
        return MARK.matcher(text)
                .results()
                .reduce((earlier, later) -> later)
                .map(found -> new QuestionMark(UUID.fromString(found.group(1)), UUID.fromString(found.group(2))));
    }

    /** A model that saw marks would imitate them. */
    static String removedFrom(String text) {
        return MARK.matcher(text).replaceAll("").stripTrailing();
    }

    String after(String question) {
        return question + "\n\n[rookery]: # (" + run + " " + request + ")";
    }
}
