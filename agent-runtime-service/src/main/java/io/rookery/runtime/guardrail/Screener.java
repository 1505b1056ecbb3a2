package io.rookery.runtime.guardrail;

import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.audit.Audit;
import io.rookery.projectfile.spec.GuardrailSpec;
import io.rookery.runtime.core.guardrail.Finding;
import io.rookery.runtime.core.state.Assignment;
import io.rookery.runtime.step.StepCall;
import io.rookery.runtime.telemetry.GuardrailMetrics;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;

/** What every use of guardrails needs: threads to search on, and the audit record. */
@Singleton
public class Screener {
    private static final int THREADS = 8;

    private final WorkerExecutor workers;
    private final Audit audit;
    private final GuardrailMetrics metrics;

    Screener(Vertx vertx, Audit audit, GuardrailMetrics metrics) {
        this.metrics = metrics;
        this.workers = vertx.createSharedWorkerExecutor("guardrails", THREADS);
        this.audit = audit;
    }

    /** A text of megabytes takes too long for an event loop. The result comes back on the one that subscribes. */
    <T> Uni<T> apart(Callable<T> search) {
        return Uni.createFrom()
                .emitter(result -> workers.executeBlocking(search, false).onComplete(result::complete, result::fail));
    }

    void record(Caller caller, UUID project, UUID target, String agent, List<Finding> findings) {
        for (Finding finding : findings) {
            metrics.count(project, finding);
            AuditRecord hit = AuditRecord.of(caller, project, "guardrail.triggered", target.toString())
                    .with("agent", agent)
                    .with("guardrail", finding.guardrail())
                    .with("check", GuardrailSpec.written(finding.check()))
                    .with("on", GuardrailSpec.written(finding.on()))
                    .with("action", GuardrailSpec.written(finding.action()));
            audit.note(
                    finding.score() == null
                            ? hit
                            : hit.with("score", finding.score().toString()));
        }
    }

    void recordSkipped(StepCall call, GuardrailSpec guardrail, String code) {
        Assignment assignment = call.run().assignment();
        audit.note(AuditRecord.of(
                        assignment.caller(),
                        assignment.revision().project(),
                        "guardrail.skipped",
                        assignment.run().toString())
                .with("agent", call.run().agentOf(call.step()))
                .with("guardrail", guardrail.label())
                .with("code", code));
    }
}
