package io.rookery.runtime.spend;

import io.rookery.contracts.config.RevisionRef;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.audit.Audit;
import io.rookery.kit.config.ConfigCache;
import io.rookery.projectfile.spec.BudgetSpec;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.Payers;
import io.rookery.runtime.core.state.RunState;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Makes the meter of a model step. */
@Singleton
public class Meters {
    private final StepMeter.Means means;
    private final ConfigCache config;

    Meters(Pool database, Tills tills, Pacer pacer, OperatorBudgets operator, Audit audit, ConfigCache config) {
        this.means = new StepMeter.Means(database, tills, pacer, operator, audit);
        this.config = config;
    }

    /** A period's budgets are those of the live revision, so that neither an old run nor a draft escapes them. */
    public Uni<StepMeter> of(RunState run, Node step, ProjectSpec spec, BooleanSupplier tenure) {
        RevisionRef own = run.assignment().revision();
        return config.project(own.project())
                .map(project -> project.live() == null ? own : project.liveRevision())
                .chain(live -> config.revision(live)
                        .map(policy -> new StepMeter(
                                means,
                                run,
                                step,
                                spec,
                                tenure,
                                now -> budgets(run, step, spec, policy, live.number(), now))));
    }

    private static List<Budget> budgets(
            RunState run, Node step, ProjectSpec spec, ProjectSpec policy, int live, Instant now) {
        Caller caller = run.caller();
        Stream<Budget> ofRun = Payers.of(run, step, spec).stream()
                .map(agent -> Budget.ofRun(
                        run.assignment().root(), agent, spec.agent(agent).limits()));
        Stream<Budget> ofPeriods = BudgetSpec.holdingFor(caller.principal(), policy.budgets()).stream()
                .filter(budget -> budget.agent() == null || budget.agent().equals(run.agentOf(step)))
                .map(budget -> Budget.ofPeriod(budget, caller.principal(), live, now));
        return Stream.concat(ofRun, ofPeriods).toList();
    }
}
