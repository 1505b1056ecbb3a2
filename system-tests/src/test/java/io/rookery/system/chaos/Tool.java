package io.rookery.system.chaos;

import java.util.Locale;

/** The tool server's tools. */
enum Tool {
    LOOK,
    PAY,
    /** Needs the caller's approval. */
    REFUND;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isSafeToRepeat() {
        return this == LOOK;
    }

    String resultFor(String job) {
        return label() + " done for " + job;
    }

    /** What the model says in the result's place when it is told that the outcome is unknown. */
    String doubt() {
        return label() + " in doubt";
    }
}
