package io.rookery.contracts.json;

/** Makes a title or a subject from the start of a text. */
public final class Headlines {
    private Headlines() {}

    /** One line of at most {@code length} code points. */
    public static String of(String text, int length) {
        int[] start = text.strip()
                .codePoints()
                .limit(length)
                .map(point -> Character.isWhitespace(point) ? ' ' : point)
                .toArray();
        return new String(start, 0, start.length);
    }
}
