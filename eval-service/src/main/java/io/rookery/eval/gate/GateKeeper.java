package io.rookery.eval.gate;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.StartupEvent;
import io.rookery.contracts.config.ConfigChanged;
import io.rookery.contracts.eval.Candidates;
import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.eval.GateTerms;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.eval.run.SuiteRuns;
import io.rookery.eval.suite.Suite;
import io.rookery.eval.suite.Suites;
import io.rookery.eval.work.Chore;
import io.rookery.eval.work.Evaluations;
import io.rookery.kit.client.Services;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;

/** Tells config-service which suites gate, and runs them on each draft that waits. config-service does the releasing. */
@Singleton
public class GateKeeper {

    /** Word of a save starts a round at once. This makes up for word that was lost. */
    private static final Duration PERIOD = Duration.ofSeconds(15);

    private final Suites suites;
    private final SuiteRuns runs;
    private final Evaluations evaluations;
    private final Services services;
    private final Chore rounds = new Chore("keep the gates", this::round);

    GateKeeper(Suites suites, SuiteRuns runs, Evaluations evaluations, Services services) {
        this.suites = suites;
        this.runs = runs;
        this.evaluations = evaluations;
        this.services = services;
    }

    void start(@Observes StartupEvent startup, Vertx vertx) {
        vertx.setPeriodic(1000, PERIOD.toMillis(), ignored -> rounds.request());
    }

    void changed(@Observes ConfigChanged change) {
        suites.where("project = ? and gates limit 1", change.project())
                .subscribe()
                .with(gating -> gating.forEach(suite -> rounds.request()), failure -> rounds.request());
    }

    /** Ends when config-service knows each gate of the project as it is. */
    public Uni<Void> tellOf(UUID project) {
        return suites.where("untold and project = ?", project).chain(untold -> Chore.forEach(untold, this::tell));
    }

    private Uni<?> round() {
        return suites.where("untold")
                .chain(untold -> Chore.forEach(untold, this::tell))
                .chain(() -> services.config().get(Caller.SERVICE, "/internal/candidates", Candidates.class))
                .chain(waiting -> Chore.forEach(
                        waiting.items(),
                        candidate -> Chore.forEach(candidate.suites(), suite -> examine(candidate, suite))));
    }

    private Uni<?> tell(Suites.Stored stored) {
        Suite.GateRules gate = stored.gates() ? stored.existing().gate() : null;
        GateTerms.Rule rule = gate == null
                ? GateTerms.Rule.NONE
                : gate.maxDrop() == null ? GateTerms.Rule.ABSOLUTE : GateTerms.Rule.RELATIVE;
        return services.config()
                .call(
                        Caller.SERVICE,
                        HttpMethod.POST,
                        "/internal/projects/" + stored.project() + "/gates",
                        new GateTerms(stored.name(), stored.version(), rule))
                .onFailure(ProblemException::isNotFound)
                .recoverWithNull()
                .chain(() -> suites.markTold(stored));
    }

    /** Once for each version of the suite, so a run that was cancelled stays so. */
    private Uni<?> examine(Candidates.Candidate candidate, String name) {
        UUID project = candidate.project().id();
        return evaluations
                .where("""
                        project = ? and suite = ? and revision = ? and terms ->> 'cause' = 'gate'
                        and version = (select version from suites where project = e.project and name = e.suite)""", project, name, candidate.revision())
                .call(begun -> begun.isEmpty()
                        ? suites.read(project, name).call(suite -> begin(candidate, suite))
                        : Uni.createFrom().voidItem());
    }

    private Uni<?> begin(Candidates.Candidate candidate, Suites.Stored suite) {
        if (!suite.gates()) {
            return Uni.createFrom().voidItem();
        }
        UUID id = Digests.derivedId(
                "gate", suite.project().toString(), suite.name(), suite.version() + " " + candidate.revision());
        // The runs for earlier drafts and versions can release nothing any more.
        return evaluations
                .cancel(
                        """
                        project = ? and suite = ? and (terms ->> 'cause' in ('gate', 'baseline') and version < ?
                            or terms ->> 'cause' = 'gate' and revision < ? and revision <> ?)""",
                        suite.project(),
                        suite.name(),
                        suite.version(),
                        candidate.revision(),
                        requireNonNullElse(candidate.project().live(), 0))
                .chain(() -> runs.begin(id, candidate.project(), suite, candidate.revision(), EvalRun.EvalCause.GATE));
    }
}
