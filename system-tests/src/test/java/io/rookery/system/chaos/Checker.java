package io.rookery.system.chaos;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.rookery.system.chaos.Evidence.Request;
import io.rookery.system.chaos.Evidence.Step;
import io.rookery.system.chaos.Evidence.Stored;
import io.rookery.system.chaos.Evidence.Told;
import io.rookery.system.chaos.Journalled.Result;
import io.rookery.system.chaos.Violation.Rule;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Judges the evidence, and nothing else: it asks no process and reads no clock. */
final class Checker {
    private final Evidence evidence;
    private final List<Journalled> journalled;
    private final Map<String, List<Journalled>> runsByJob;
    private final Map<Step, List<Result>> results;
    private final Map<Step, List<Request>> requests;
    private final Map<String, List<Told>> diaries;
    private final Map<UUID, Stored> stored;
    private final Set<Violation> found = new LinkedHashSet<>();

    private Checker(Evidence evidence) {
        this.evidence = evidence;
        journalled = Journalled.in(evidence.journal());
        runsByJob = journalled.stream().collect(groupingBy(run -> run.job));
        results = journalled.stream().flatMap(run -> run.results.stream()).collect(groupingBy(Result::step));
        requests = evidence.requestsByStep();
        diaries = evidence.told().stream().collect(groupingBy(Told::job));
        stored = evidence.runs().stream().collect(toMap(Stored::id, run -> run));
    }

    static List<Violation> check(Evidence evidence) {
        Checker checker = new Checker(evidence);
        for (Job job : evidence.jobs()) {
            checker.checkAcceptance(job);
            checker.checkEnd(job);
            checker.checkAnswer(job);
            checker.checkOrder(job);
        }
        checker.checkPlaces();
        checker.results.forEach(checker::checkResults);
        checker.requests.forEach(checker::checkRequests);
        evidence.told(Told.Kind.SURPRISED)
                .forEach(line -> checker.report(Rule.NO_SURPRISE, "%s: %s", line.job(), line.text()));
        return checker.found.stream()
                .sorted(Comparator.comparing(Violation::rule))
                .toList();
    }

    /** A run's id follows from its key, so a repeat would bring a lost run back under that id. Its row would be too young. */
    private void checkAcceptance(Job job) {
        told(job.name(), Told.Kind.NOT_FOUND)
                .forEach(line -> report(Rule.KEPT, "%s was accepted, and then not found", job.name()));
        for (Told line : told(job.name(), Told.Kind.ACCEPTED)) {
            Stored run = stored.get(line.run());
            if (run == null) {
                report(Rule.KEPT, "%s was accepted as %s, which is not stored", job.name(), line.run());
            } else if (run.createdAt().isAfter(line.at())) {
                report(
                        Rule.KEPT,
                        "%s was stored %d ms after it was accepted",
                        job.name(),
                        Duration.between(line.at(), run.createdAt()).toMillis());
            }
        }
    }

    private void checkEnd(Job job) {
        List<Journalled> runs = runsByJob.getOrDefault(job.name(), List.of());
        long byMail = runs.stream().filter(run -> run.begunByMail).count();
        if (runs.size() - byMail != 1) {
            report(Rule.ENDS_ONCE, "%s started %d times", job.name(), runs.size() - byMail);
        } else if (byMail != (job.errand() == Job.Errand.MAIL ? 1 : 0)) {
            report(Rule.ENDS_ONCE, "the mail of %s was read %d times", job.name(), byMail);
        }
        runs.stream()
                .filter(run -> run.ends != 1)
                .forEach(run -> report(Rule.ENDS_ONCE, "%s ended %d times", job.name(), run.ends));
        if (told(job.name(), Told.Kind.ENDED).isEmpty()) {
            report(Rule.ENDS_ONCE, "the caller of %s (%s, %s) heard of no end", job.name(), job.door(), job.errand());
        }
        if (told(job.name(), Told.Kind.ACCEPTED).stream()
                        .map(Told::run)
                        .distinct()
                        .count()
                > 1) {
            report(Rule.ENDS_ONCE, "%s was accepted as several runs", job.name());
        }
    }

    private void checkAnswer(Job job) {
        String scripted = StandIns.answer(
                job.name(),
                job.tools().stream()
                        .map(tool ->
                                isInDoubt(Step.ofTool(job.name(), tool)) ? tool.doubt() : tool.resultFor(job.name()))
                        .toList());
        for (Told end : told(job.name(), Told.Kind.ENDED)) {
            Stored run = stored.get(end.run());
            if (!end.text().equals(scripted)) {
                report(Rule.ANSWER, "%s was answered \"%s\", not \"%s\"", job.name(), end.text(), scripted);
            } else if (run != null && !(run.status().equals("completed") && scripted.equals(run.output()))) {
                report(Rule.ANSWER, "%s is stored as %s with \"%s\"", job.name(), run.status(), run.output());
            }
        }
    }

    private void checkOrder(Job job) {
        for (int calls = 0; calls < 2; calls++) {
            requests.getOrDefault(Step.ofModel(job.name(), StandIns.CLERK, calls), List.of()).stream()
                    .filter(request -> !request.history().equals(job.earlier()))
                    .forEach(request -> report(
                            Rule.ORDER, "%s came after %s, not %s", job.name(), request.history(), job.earlier()));
        }
        if (runsByJob.getOrDefault(job.name(), List.of()).stream().anyMatch(run -> run.overtaken)) {
            report(Rule.ORDER, "the run after %s started before it had ended", job.name());
        }
    }

    private void checkPlaces() {
        evidence.journal().stream()
                .collect(groupingBy(row -> "row " + row.seq() + " of session " + row.session(), counting()))
                .forEach((place, rows) -> {
                    if (rows > 1) {
                        report(Rule.ONE_WRITER, "%s was written %d times", place, rows);
                    }
                });
    }

    private void checkResults(Step step, List<Result> all) {
        if (all.size() > 1) {
            report(Rule.ONE_WRITER, "%s has %d results", step, all.size());
        }
        Result first = all.get(0);
        List<Request> made = requests.getOrDefault(step, List.of());
        made.stream()
                .filter(request -> request.at().isAfter(first.at()))
                .forEach(request -> report(
                        Rule.NO_LATE_REQUEST,
                        "%s was requested %d ms after its result",
                        step,
                        Duration.between(first.at(), request.at()).toMillis()));
        if (made.isEmpty() && !first.unknown()) {
            report(Rule.NO_INVENTED_RESULT, "%s has a result, and was never requested", step);
        }
        boolean unsafe = step.tool().filter(tool -> !tool.isSafeToRepeat()).isPresent();
        if (first.unknown() && !(unsafe && metAnInterruption(first))) {
            report(Rule.NO_NEEDLESS_DOUBT, "the outcome of %s is unknown", step);
        }
    }

    private void checkRequests(Step step, List<Request> made) {
        if (made.size() > 1
                && step.tool().filter(tool -> !tool.isSafeToRepeat()).isPresent()) {
            report(Rule.UNSAFE_ONCE, "%s was called %d times", step, made.size());
        } else if (made.size() > 1 && evidence.rolling()) {
            report(Rule.NO_REPEAT, "%s was called %d times", step, made.size());
        }
        if (step.tool().equals(Optional.of(Tool.REFUND))
                && told(step.job(), Told.Kind.APPROVING).stream()
                        .noneMatch(
                                approval -> approval.at().isBefore(made.get(0).at()))) {
            report(Rule.APPROVED_FIRST, "%s was called without an approval", step);
        }
    }

    private boolean isInDoubt(Step step) {
        return results.getOrDefault(step, List.of()).stream().anyMatch(Result::unknown);
    }

    private boolean metAnInterruption(Result result) {
        return evidence.outages().stream()
                .anyMatch(outage -> outage.fault().interruptsCalls()
                        && outage.from().isBefore(result.at())
                        && outage.until().isAfter(result.openedAt()));
    }

    private List<Told> told(String job, Told.Kind kind) {
        return diaries.getOrDefault(job, List.of()).stream()
                .filter(line -> line.kind() == kind)
                .toList();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void report(Rule rule, String format, Object... values) {
        found.add(new Violation(rule, format.formatted(values)));
    }
}
