package io.rookery.runtime.hook;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Usage;
import io.rookery.kit.database.Statement;
import io.rookery.projectfile.spec.HooksSpec;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.core.Decision;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.rehearsal.Playback;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.state.Spend;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Word that a step has ended, for the hook {@code after}. It holds no text and no arguments. */
public final class StepReport {
    static final String CARRIER = "hook";

    private StepReport() {}

    record Ending(
            @JsonUnwrapped HookedStep subject,
            String status,
            @Nullable String code,
            @Nullable String model,
            @Nullable Usage usage,
            Instant endedAt) {}

    /** Adds a report of each step that the decision closes to the statement, if its part {@code run} has a row. */
    public static void addTo(Statement statement, Decision decision, ProjectSpec spec) {
        HooksSpec.After hook = spec.hooks() == null ? null : spec.hooks().after();
        if (hook == null) {
            return;
        }
        RunState run = decision.state().lastRun();
        List<Ending> endings = decision.records().stream()
                .filter(JournalRecord.Closed.class::isInstance)
                .map(JournalRecord.Closed.class::cast)
                // The hook's receiver would take a recorded refund for a real one.
                .filter(closed -> !Playback.hasStoodIn(spec, run, run.node(closed.frame())))
                .flatMap(closed ->
                        HookedStep.of(run, run.node(closed.frame()), hook.steps())
                                .map(step -> ending(step, closed))
                                .stream())
                .toList();
        if (!endings.isEmpty()) {
            statement.with("reports", """
                    insert into outbox (project, partition, carrier, destination, key, payload)
                    select project, partition, ?, 'the hook of project ' || project, report ->> 'step', report
                    from run, json_array_elements(?::text::json) as report""", CARRIER, Json.write(endings));
        }
    }

    private static Ending ending(HookedStep step, JournalRecord.Closed closed) {
        String code = closed.outcome() instanceof Outcome.Failure failure ? failure.code() : null;
        Spend spend = closed.spend();
        return new Ending(
                step,
                closed.outcome() instanceof Outcome.Cancelled ? "cancelled" : code != null ? "failed" : "completed",
                code,
                spend == null ? null : spend.model(),
                spend == null ? null : spend.usage(),
                Instant.now());
    }
}
