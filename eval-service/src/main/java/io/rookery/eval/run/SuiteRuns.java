package io.rookery.eval.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.eval.CaseResult;
import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.eval.Rehearsal;
import io.rookery.contracts.identity.Digests;
import io.rookery.eval.score.Scorer;
import io.rookery.eval.suite.Case;
import io.rookery.eval.suite.Suite;
import io.rookery.eval.suite.Suites;
import io.rookery.eval.suite.Turn;
import io.rookery.eval.work.Evaluation;
import io.rookery.eval.work.Evaluations;
import io.rookery.eval.work.Kind;
import io.rookery.eval.work.Trial;
import io.rookery.eval.work.Trials;
import io.rookery.eval.work.Workers;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** Begins eval runs, and tells of them. */
@Singleton
public class SuiteRuns {

    private final Evaluations evaluations;
    private final Trials trials;
    private final Workers workers;

    SuiteRuns(Evaluations evaluations, Trials trials, Workers workers) {
        this.evaluations = evaluations;
        this.trials = trials;
        this.workers = workers;
    }

    /** {@code suite} has its cases. A gating suite is run on the live revision too, unless that has its score already. */
    public Uni<Evaluation> begin(
            UUID id, ProjectHead project, Suites.Stored suite, int revision, EvalRun.EvalCause cause) {
        Integer live = project.live();
        Uni<Optional<UUID>> baseline = !suite.gates() || live == null || live == revision
                ? Uni.createFrom().item(Optional.empty())
                : baselineFor(id, project, suite, live).map(Evaluation::id).map(Optional::of);
        return baseline.emitOn(Infrastructure.getDefaultWorkerPool())
                .chain(follows -> evaluations.add(
                        new Evaluation.Planned(
                                id,
                                project.id(),
                                Kind.SUITE,
                                suite.name(),
                                suite.version(),
                                revision,
                                suite.existing().width(),
                                follows.orElse(null),
                                new Terms(
                                        cause,
                                        live,
                                        suite.existing().gate(),
                                        suite.existing().toleratedDrop())),
                        trialsOf(id, suite.existing(), requireNonNullElse(live, revision))))
                .invoke(workers::wake);
    }

    /** Each suite's latest run, by its name. */
    public Uni<Map<String, EvalRun>> latestOf(UUID project, List<String> suites) {
        return evaluations
                .where("""
                        id = any (array(select (select id from evaluations where project = ? and kind = 'suite' and suite = name order by position desc limit 1)
                                        from unnest(?::text[]) name))""", project, suites.toArray(String[]::new))
                .map(found -> found.stream().collect(Collectors.toMap(Evaluation::suite, SuiteRuns::inBrief)));
    }

    static EvalRun inBrief(Evaluation run) {
        return view(run, Conclusion.of(run).tally(), List.of());
    }

    Uni<EvalRun> inFull(Evaluation run) {
        return trials.of(run)
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(Tally::casesOf)
                .map(cases -> view(
                        run,
                        run.outcome() == null
                                ? Tally.of(cases)
                                : Conclusion.of(run).tally(),
                        cases));
    }

    private Uni<Evaluation> baselineFor(UUID id, ProjectHead project, Suites.Stored suite, int live) {
        return evaluations
                .where("""
                        project = ? and suite = ? and revision = ? and kind = 'suite' and version = ?
                        and (status = 'running' or outcome #>> '{tally,errors}' = '0') order by position desc limit 1""", project.id(), suite.name(), live, suite.version())
                .chain(known -> known.isEmpty()
                        ? begin(
                                Digests.derivedId("baseline", id.toString()),
                                project,
                                suite,
                                live,
                                EvalRun.EvalCause.BASELINE)
                        : Uni.createFrom().item(known.get(0)));
    }

    private static List<Trial.Planned> trialsOf(UUID run, Suite suite, int panelsRevision) {
        Scorer.Panel panel = new Scorer.Panel(panelsRevision, suite.judgeModel(), suite.embeddingModel());
        Rehearsal.LiveTools liveTools = requireNonNullElse(suite.liveTools(), Rehearsal.LiveTools.READ_ONLY);
        List<Trial.Planned> planned = new ArrayList<>();
        for (int index = 0; index < suite.cases().size(); index++) {
            Case asked = suite.cases().get(index).within(suite);
            List<Turn> script = asked.script();
            Tally.Subject subject = new Tally.Subject(
                    index + 1,
                    asked.name(),
                    script.get(script.size() - 1).input(),
                    asked.expected(),
                    requireNonNull(asked.method()).label(),
                    requireNonNull(asked.threshold()));
            CaseExaminer.Task task = new CaseExaminer.Task(asked, suite.usersRoles(), liveTools, panel);
            for (int repeat = 0; repeat < requireNonNull(asked.repeats()); repeat++) {
                planned.add(new Trial.Planned(
                        Digests.derivedId("try", run.toString(), index + " " + repeat), subject, task));
            }
        }
        return planned;
    }

    private static EvalRun view(Evaluation run, Tally tally, List<CaseResult> cases) {
        Conclusion conclusion = Conclusion.of(run);
        return new EvalRun(
                run.id(),
                run.suite(),
                run.version(),
                run.revision(),
                Terms.of(run).cause(),
                run.status(),
                run.done(),
                run.total(),
                tally.score(),
                tally.passRate(),
                tally.passed(),
                tally.failed(),
                tally.errors(),
                tally.cost(),
                conclusion.verdict(),
                conclusion.alert(),
                run.createdAt(),
                run.endedAt(),
                cases);
    }
}
