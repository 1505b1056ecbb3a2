package io.rookery.contracts.json;

import com.fasterxml.jackson.databind.JsonNode;

/** Models put JSON in a Markdown code block even when told not to. */
public final class Fences {
    private static final String FENCE = "```";

    private static final String END_OF_THOUGHTS = "</think>";

    private Fences() {}

    /** Some servers leave a reasoning model's thoughts in front of its reply. */
    public static String withoutThoughts(String reply) {
        int end = reply.indexOf(END_OF_THOUGHTS);
        return end >= 0 && reply.stripLeading().startsWith("<think>")
                ? reply.substring(end + END_OF_THOUGHTS.length())
                : reply;
    }

    /** The part of a reply that is meant as JSON: all of it, or else its only code block. */
    public static String jsonIn(String reply) {
        String text = removed(withoutThoughts(reply));
        String[] parts = text.split(FENCE, -1);
        return parts.length == 3 && Json.tryRead(text).isEmpty() ? removed(FENCE + parts[1] + FENCE) : text;
    }

    private static String removed(String answer) {
        String text = answer.strip();
        return text.startsWith(FENCE) && text.endsWith(FENCE) && text.length() >= 2 * FENCE.length()
                ? text.substring(FENCE.length(), text.length() - FENCE.length())
                        .replaceFirst("(?i)^json", "")
                        .strip()
                : text;
    }

    /** The JSON that a string holds, or else the value as it is. */
    public static JsonNode parsed(JsonNode value) {
        return value.isTextual() ? Json.tryRead(removed(value.asText())).orElse(value) : value;
    }
}
