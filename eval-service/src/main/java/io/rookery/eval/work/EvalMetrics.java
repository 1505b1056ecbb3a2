package io.rookery.eval.work;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.rookery.kit.telemetry.Labels;
import io.rookery.kit.telemetry.ProjectNames;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

@Startup
@Singleton
public class EvalMetrics {
    private final MeterRegistry meters;
    private final Labels labels;
    private final ProjectNames projects;
    private final Counter regressions;

    EvalMetrics(MeterRegistry meters, Labels labels, ProjectNames projects) {
        this.meters = meters;
        this.labels = labels;
        this.projects = projects;
        this.regressions = meters.counter("rookery.eval.regressions");
    }

    public void regressed() {
        regressions.increment();
    }

    /** A replay compares and has no suite, so it is left out. */
    void scored(Trial trial, String suite, @Nullable Double score) {
        if (score != null && trial.kind() != Kind.REPLAY) {
            projects.use(
                    trial.project(),
                    project -> meters.summary(
                                    "rookery.eval.score",
                                    labels.of(project, "suite", suite)
                                            .and("kind", trial.kind().label()))
                            .record(score));
        }
    }
}
