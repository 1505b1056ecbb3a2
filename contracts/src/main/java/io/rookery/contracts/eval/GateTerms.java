package io.rookery.contracts.eval;

/** What a version of a suite asks of a revision before it goes live. */
public record GateTerms(String suite, int version, Rule rule) {

    public enum Rule {
        /** The suite is gone, or has no gate. */
        NONE,
        ABSOLUTE,
        /** A verdict holds only while its baseline is live. */
        RELATIVE
    }
}
