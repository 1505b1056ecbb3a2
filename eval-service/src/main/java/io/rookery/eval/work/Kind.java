package io.rookery.eval.work;

import java.util.Locale;

/** What an evaluation is. */
public enum Kind {
    SUITE,
    REPLAY,
    SAMPLE;

    static Kind of(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
