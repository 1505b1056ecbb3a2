package io.rookery.eval.run;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.eval.GateVerdict;
import io.rookery.contracts.eval.Regression;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.eval.score.Score;
import io.rookery.eval.suite.Suite;
import io.rookery.eval.work.EvalMetrics;
import io.rookery.eval.work.Evaluation;
import io.rookery.eval.work.Evaluations;
import io.rookery.eval.work.Trials;
import io.rookery.kit.client.ServiceClient;
import io.rookery.kit.client.Services;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Draws what follows from an eval run, and tells config-service and the project's webhook. */
@Singleton
class Conclusions {

    private final Evaluations evaluations;
    private final Trials trials;
    private final Services services;
    private final EvalMetrics metrics;

    Conclusions(Evaluations evaluations, Trials trials, Services services, EvalMetrics metrics) {
        this.metrics = metrics;
        this.evaluations = evaluations;
        this.trials = trials;
        this.services = services;
    }

    Uni<Conclusion> draw(Evaluation run) {
        return trials.of(run)
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(kept -> Tally.of(Tally.casesOf(kept)))
                .chain(tally -> Uni.combine()
                        .all()
                        .unis(verdictOn(run, tally), regressionOf(run, tally))
                        .with((verdict, alert) -> new Conclusion(tally, verdict.orElse(null), alert.orElse(null))))
                .call(drawn -> tell(services.config(), run, "/verdicts", drawn.verdict()))
                .call(drawn -> tell(services.runtime(), run, "/regressions", drawn.alert()))
                .invoke(drawn -> {
                    if (drawn.alert() != null) {
                        metrics.regressed();
                    }
                });
    }

    private Uni<Optional<GateVerdict>> verdictOn(Evaluation run, Tally tally) {
        Terms terms = Terms.of(run);
        Suite.GateRules gate = terms.gate();
        if (gate == null) {
            return Uni.createFrom().item(Optional.empty());
        }
        return evaluations
                .where("id = ?", run.follows())
                .map(baseline -> Conclusion.ofGate(
                        gate,
                        tally,
                        run.follows() == null
                                ? null
                                : baseline.stream()
                                        .map(Conclusion::of)
                                        .findFirst()
                                        .orElse(Conclusion.NONE)
                                        .tally()))
                .map(finding -> Optional.of(new GateVerdict(
                        run.suite(),
                        run.version(),
                        run.revision(),
                        terms.baseline(),
                        finding.pass(),
                        finding.reason(),
                        run.id(),
                        run.createdAt())));
    }

    /** Against the nearest earlier revision that the same cases have scored, and once for a revision. */
    private Uni<Optional<Regression>> regressionOf(Evaluation run, Tally tally) {
        return evaluations
                .where("""
                        project = ? and suite = ? and revision < ? and kind = 'suite' and version = ? and outcome #>> '{tally,score}' is not null
                        and not exists (select from evaluations where (project, suite, version) = (e.project, e.suite, e.version)
                                            and revision = ? and outcome ->> 'alert' is not null)
                        order by revision desc, position desc limit 1""", run.project(), run.suite(), run.revision(), run.version(), run.revision())
                .map(earlier -> earlier.stream().findFirst().flatMap(before -> fall(before, run, tally.score())));
    }

    private static Optional<Regression> fall(Evaluation before, Evaluation run, @Nullable Double score) {
        double previous = requireNonNull(Conclusion.of(before).tally().score());
        return Optional.ofNullable(score)
                .map(now -> new Regression(
                        run.suite(),
                        run.version(),
                        run.id(),
                        run.revision(),
                        now,
                        before.revision(),
                        previous,
                        Score.rounded(previous - now),
                        Instant.now()))
                .filter(regression -> regression.drop() > Terms.of(run).alertDrop());
    }

    private static Uni<?> tell(ServiceClient service, Evaluation run, String path, @Nullable Object word) {
        return word == null
                ? Uni.createFrom().voidItem()
                : service.call(Caller.SERVICE, HttpMethod.POST, "/internal/projects/" + run.project() + path, word)
                        .onFailure(ProblemException::isNotFound)
                        .recoverWithNull();
    }
}
