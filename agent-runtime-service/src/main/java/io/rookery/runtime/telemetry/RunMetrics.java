package io.rookery.runtime.telemetry;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.rookery.contracts.run.RunError;
import io.rookery.kit.telemetry.Labels;
import io.rookery.runtime.core.frame.ModelStep;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.RemoteCall;
import io.rookery.runtime.core.frame.Use;
import io.rookery.runtime.core.state.Lists;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.model.failure.FailureCode;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts runs, steps and tools. Only the replica whose commit went through counts, so nothing is counted twice. */
@Singleton
class RunMetrics {
    private static final List<String> STATUSES = List.of("completed", "failed", "cancelled");
    private static final Set<String> FAULTS_OF_ROOKERY = Set.of("internal_error", "crash_loop");
    private static final Set<String> FAULTS_OF_MODELS = Stream.of(
                    FailureCode.MODEL_UNAUTHORIZED,
                    FailureCode.MODEL_RATE_LIMITED,
                    FailureCode.MODEL_TIMEOUT,
                    FailureCode.MODEL_ERROR)
            .map(FailureCode::code)
            .collect(Collectors.toUnmodifiableSet());

    private final MeterRegistry meters;
    private final Labels labels;
    private final Counter recoveries;
    private final Meter.MeterProvider<Timer> durations;

    RunMetrics(MeterRegistry meters, Labels labels) {
        this.meters = meters;
        this.labels = labels;
        recoveries = meters.counter("rookery.recoveries");
        durations = Timer.builder("rookery.run.duration")
                .serviceLevelObjectives(Buckets.ofSeconds(0.1, 0.5, 1, 2.5, 5, 10, 20, 40, 90, 300, 1800))
                .withRegistry(meters);
        // A series that first appears at 1 shows no increase, and no alert would see that event.
        for (String status : STATUSES) {
            runs(status);
            steps("model", status);
            steps("tool", status);
        }
        FAULTS_OF_ROOKERY.forEach(this::failures);
        FAULTS_OF_MODELS.forEach(this::failures);
    }

    void count(Commit commit) {
        commit.takenOver().ifPresent(step -> recoveries.increment());
        for (Node node : commit.closed()) {
            if (node.frame() instanceof ModelStep) {
                steps("model", statusOf(node)).increment();
            } else if (node.frame() instanceof RemoteCall) {
                steps("tool", statusOf(node)).increment();
            } else if (node.frame() instanceof Use use) {
                meters.counter(
                                "rookery.tool.uses",
                                labels.of(commit.project(), "tool", commit.toolOf(use))
                                        .and("status", statusOf(node)))
                        .increment();
            }
        }
        if (commit.run().status().isFinal()) {
            countEnd(commit, commit.run());
        }
    }

    private void countEnd(Commit commit, RunState run) {
        String status = run.status().label();
        runs(status).increment();
        meters.counter(
                        "rookery.agent.runs",
                        labels.of(commit.project(), "agent", Lists.last(run.trail()))
                                .and("status", status))
                .increment();
        durations.withTags(labels.of(commit.project())).record(Duration.between(run.startedAt(), commit.at()));
        RunError error = run.error();
        if (error != null) {
            failures(error.code()).increment();
        }
    }

    private Counter runs(String status) {
        return meters.counter("rookery.runs", "status", status);
    }

    private Counter steps(String kind, String status) {
        return meters.counter("rookery.steps", "kind", kind, "status", status);
    }

    /** Every code is a constant of the source, so they need no cap. */
    private Counter failures(String code) {
        String cause =
                FAULTS_OF_ROOKERY.contains(code) ? "rookery" : FAULTS_OF_MODELS.contains(code) ? "model" : "project";
        return meters.counter("rookery.run.failures", "cause", cause, "code", code);
    }

    private static String statusOf(Node closed) {
        Outcome outcome = requireNonNull(closed.outcome());
        if (outcome instanceof Outcome.Cancelled) {
            return "cancelled";
        }
        return outcome.isError() ? "failed" : "completed";
    }
}
