package io.rookery.system.chaos;

import io.rookery.system.chaos.Evidence.Told;
import io.rookery.system.chaos.Violation.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The checker's findings in words, after figures that show how hard the faults have hit. */
record Verdict(Evidence evidence, List<Violation> violations) {
    private static final int EXAMPLES = 3;

    static Verdict on(Evidence evidence) {
        return new Verdict(evidence, Checker.check(evidence));
    }

    boolean passed() {
        return violations.isEmpty();
    }

    @Override
    public String toString() {
        List<Job> jobs = evidence.jobs();
        List<String> lines = new ArrayList<>();
        lines.add("Runs:        %d (%d by Kafka, %d with an approval, %d with mail) in %d sessions"
                .formatted(
                        jobs.size(),
                        count(jobs, job -> job.door() == Job.Door.KAFKA),
                        count(jobs, job -> job.errand() == Job.Errand.APPROVAL),
                        count(jobs, job -> job.errand() == Job.Errand.MAIL),
                        count(jobs, job -> job.earlier().isEmpty())));
        lines.add("Model calls: %d, of which %d were repeats".formatted(requests(false), repeats(false)));
        lines.add("Tool calls:  %d, of which %d were repeats; %d outcomes were reported as unknown"
                .formatted(
                        requests(true),
                        repeats(true),
                        Journalled.in(evidence.journal()).stream()
                                .mapToLong(run -> count(run.results, Journalled.Result::unknown))
                                .sum()));
        lines.add("Callers:     tried again after %d refusals or cut connections, and sent %d tasks again"
                .formatted(
                        evidence.told(Told.Kind.PUT_OFF).size(),
                        evidence.told(Told.Kind.RESENDING).size()));
        lines.add("");
        Stream.of(Rule.values())
                .filter(rule -> rule != Rule.NO_REPEAT || evidence.rolling())
                .forEach(rule -> lines.addAll(findings(rule)));
        lines.add("");
        lines.add(passed() ? "PASSED" : "FAILED, with " + violations.size() + " violations");
        return String.join("\n", lines);
    }

    private List<String> findings(Rule rule) {
        List<Violation> cases =
                violations.stream().filter(found -> found.rule() == rule).toList();
        String heading =
                cases.isEmpty() ? "ok      " + rule.claim : "BROKEN  " + rule.claim + " (" + cases.size() + ")";
        return Stream.concat(
                        Stream.of(heading), cases.stream().limit(EXAMPLES).map(found -> "          " + found.detail()))
                .toList();
    }

    private long requests(boolean ofTools) {
        return count(evidence.requests(), request -> request.step().tool().isPresent() == ofTools);
    }

    private long repeats(boolean ofTools) {
        return requests(ofTools)
                - count(evidence.requestsByStep().keySet(), step -> step.tool().isPresent() == ofTools);
    }

    private static <T> long count(Collection<T> items, Predicate<T> wanted) {
        return items.stream().filter(wanted).count();
    }
}
