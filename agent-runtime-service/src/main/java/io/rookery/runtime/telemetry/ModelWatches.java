package io.rookery.runtime.telemetry;

import io.rookery.kit.telemetry.ProjectNames;
import io.rookery.kit.telemetry.RunLog;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.state.Assignment;
import io.rookery.runtime.model.Meter;
import io.rookery.runtime.model.ModelRequest;
import io.rookery.runtime.step.StepCall;
import jakarta.inject.Singleton;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Tells metrics, traces and the log of the attempts at model calls. */
@Singleton
public class ModelWatches {
    private static final Logger LOG = Logger.getLogger(ModelWatches.class);

    private final ProjectNames projects;
    private final ModelMetrics metrics;
    private final ModelSpans spans;

    ModelWatches(ProjectNames projects, ModelMetrics metrics, ModelSpans spans) {
        this.projects = projects;
        this.metrics = metrics;
        this.spans = spans;
    }

    public ModelWatch around(StepCall call, ModelRequest request, Meter meter) {
        return new ModelWatch(this, call, request, meter);
    }

    void report(StepCall call, ModelRequest request, ModelAttempt attempt, @Nullable Outcome outcome) {
        projects.use(request.project(), project -> {
            metrics.count(project, attempt);
            spans.send(project, call, request, attempt, outcome);
            if (attempt.hasFailed()) {
                Assignment assignment = call.run().assignment();
                RunLog.about(
                        assignment.run(),
                        assignment.trace(),
                        () -> LOG.infof(
                                "Run %s of project %s got %s from %s",
                                assignment.run(), project, attempt.status(), attempt.model()));
            }
        });
    }
}
