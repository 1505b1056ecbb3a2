package io.rookery.runtime.telemetry;

import io.rookery.contracts.run.RunError;
import io.rookery.kit.telemetry.ProjectNames;
import io.rookery.kit.telemetry.RunLog;
import io.rookery.runtime.core.Decision;
import io.rookery.runtime.core.state.Assignment;
import io.rookery.runtime.core.state.RunState;
import jakarta.inject.Singleton;
import java.time.Instant;
import org.jboss.logging.Logger;

/** Tells metrics, traces and the log what has been committed. Nothing here can hold up a run, or fail it. */
@Singleton
public class Commits {
    private static final Logger LOG = Logger.getLogger(Commits.class);

    private final ProjectNames projects;
    private final RunMetrics metrics;
    private final FrameSpans spans;

    Commits(ProjectNames projects, RunMetrics metrics, FrameSpans spans) {
        this.projects = projects;
        this.metrics = metrics;
        this.spans = spans;
    }

    public void note(Decision decision, int seq) {
        RunState run = decision.state().lastRun();
        Instant now = Instant.now();
        projects.use(run.assignment().revision().project(), project -> {
            Commit commit = new Commit(project, run, decision.records(), seq, now);
            metrics.count(commit);
            log(commit);
            spans.send(commit);
        });
    }

    private static void log(Commit commit) {
        RunState run = commit.run();
        commit.takenOver().ifPresent(step -> log(Logger.Level.INFO, commit, "has step " + step.id() + " taken over"));
        RunError error = run.error();
        if (error != null) {
            log(Logger.Level.INFO, commit, "has failed with " + error.code());
        } else if (commit.startsRun() || run.status().isSettled()) {
            log(Logger.Level.DEBUG, commit, "is " + run.status().label());
        }
    }

    private static void log(Logger.Level level, Commit commit, String what) {
        if (LOG.isEnabled(level)) {
            Assignment assignment = commit.run().assignment();
            RunLog.about(
                    assignment.run(),
                    assignment.trace(),
                    () -> LOG.logf(level, "Run %s of project %s %s", assignment.run(), commit.project(), what));
        }
    }
}
