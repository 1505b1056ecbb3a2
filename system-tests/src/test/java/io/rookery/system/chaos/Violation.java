package io.rookery.system.chaos;

/** A case in which the evidence breaks a rule. */
record Violation(Rule rule, String detail) {
    enum Rule {
        KEPT("A run is stored before its id is given, and stays stored"),
        ENDS_ONCE("Every run ends once, and its caller hears of it"),
        ANSWER("Every run has its scripted answer"),
        ORDER("Each session keeps its order"),
        ONE_WRITER("Each place in a journal, and each step's result, is written once"),
        NO_LATE_REQUEST("No step is requested after its result was journalled"),
        NO_INVENTED_RESULT("Every journalled result was asked for"),
        UNSAFE_ONCE("No unsafe tool is called twice"),
        APPROVED_FIRST("No tool that needs an approval is called before it"),
        NO_NEEDLESS_DOUBT("An outcome is unknown only where a bridge was killed or frozen"),
        NO_SURPRISE("Callers get only the answers that the API describes"),
        NO_REPEAT("An orderly restart repeats no call");

        final String claim;

        Rule(String claim) {
            this.claim = claim;
        }
    }
}
