package io.rookery.eval.score;

import org.jspecify.annotations.Nullable;

/** From 0 to 1; null if there is no telling, which is never the same as 0. */
public record Score(@Nullable Double value, String reason) {

    public static Score of(double value, String reason) {
        return new Score(rounded(Math.max(0, Math.min(1, value))), reason);
    }

    public static Score error(String cause) {
        return new Score(null, cause);
    }

    /** To four places, so that what is compared is what is shown. */
    public static double rounded(double value) {
        return Math.round(value * 10_000) / 10_000.0;
    }

    static Score whether(boolean holds, String otherwise) {
        return holds ? of(1, "") : of(0, otherwise);
    }
}
