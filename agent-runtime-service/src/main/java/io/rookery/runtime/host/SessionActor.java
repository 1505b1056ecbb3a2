package io.rookery.runtime.host;

import io.rookery.contracts.http.ProblemException;
import io.rookery.kit.database.Failures;
import io.rookery.kit.telemetry.RunLog;
import io.rookery.runtime.core.Effect;
import io.rookery.runtime.core.Input;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.SessionState;
import io.rookery.runtime.host.OwnSteps.Report;
import io.rookery.runtime.host.OwnSteps.StepId;
import io.rookery.runtime.journal.Backlog;
import io.rookery.runtime.journal.JournalWriter;
import io.rookery.runtime.journal.Pending;
import io.rookery.runtime.journal.Position;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Drives one session on its lane: one read or write at a time, while any number of its steps are in flight. It exists
 * only while there is something to do.
 *
 * <p>It trusts its memory until a write fails. Then it cannot know what was committed, so it reads before it does
 * anything else. Once the partition has gone it writes nothing but its steps' reports, and those to the inbox.
 */
final class SessionActor {
    private static final Logger LOG = Logger.getLogger(SessionActor.class);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);
    private static final Outcome BROKEN =
            new Outcome.Failure("internal_error", "Something went wrong in Rookery. The runtime's log has the cause.");

    private final UUID session;
    private final Lane lane;
    private final Shell shell;
    private final OwnSteps steps;
    /** What the last read found to do for the run under way. Reading finds it again, so it can be dropped. */
    private final Deque<Pending> found = new ArrayDeque<>();

    private @Nullable Position position;
    private @Nullable Pending nextRun;
    private @Nullable UUID applicant;
    private boolean moreQueued;
    private boolean mustRead;
    private boolean isNew = true;
    private boolean busy;
    private int failuresSinceWrite;

    SessionActor(UUID session, @Nullable Position remembered, Lane lane, Shell shell) {
        this.session = session;
        this.position = remembered;
        this.lane = lane;
        this.shell = shell;
        this.steps = new OwnSteps(shell.replica);
    }

    void wake() {
        mustRead = true;
        work();
    }

    /** The sweep has found the session unfinished, which is no news if this replica is doing all of the work. */
    void swept() {
        if (isNew || (position != null && !steps.unknownSteps(position.state()).isEmpty())) {
            wake();
        }
    }

    /** Nobody tells a replica that has lost the session when its calls are cancelled, so it looks. */
    void wakeIfDisowned() {
        if (!shell.ownership.owns(session)) {
            wake();
        }
    }

    void abandonSteps() {
        steps.abandonAll();
    }

    void begin(Position empty, Pending start) {
        if (isNew) {
            position = empty;
            nextRun = start;
            work();
        } else {
            wake();
        }
    }

    private void work() {
        isNew = false;
        if (busy) {
            return;
        }
        Supplier<Uni<Void>> task = nextTask();
        if (task != null) {
            busy = true;
            Uni.createFrom()
                    .deferred(task::get)
                    .subscribe()
                    .with(done -> resume(), failure -> lane.execute(() -> recover(failure)));
        } else if (steps.isEmpty()) {
            shell.quarantine.release(session);
            lane.retire(session, position);
        }
    }

    private @Nullable Supplier<Uni<Void>> nextTask() {
        Position current = position;
        if (mustRead) {
            return this::read;
        }
        if (current == null) {
            return null;
        }
        Report report = steps.nextReport().orElse(null);
        if (!shell.ownership.owns(session)) {
            return report == null ? null : () -> handOver(report);
        }
        // A message that steers or interrupts is meant for the run ahead of it, which must have started to hear it.
        Pending start = nextRun;
        if (start != null && current.state().isIdle()) {
            return () -> advance(current, start, () -> nextRun = null);
        }
        UUID task = applicant;
        if (task != null && current.state().isIdle()) {
            return () -> shell.admissions.hold(task).emitOn(lane::execute).invoke(() -> mustRead = true);
        }
        if (moreQueued && current.state().isIdle()) {
            return this::read;
        }
        // The inbox goes before reports: it may cancel the run, or hold the outcome of a step that looks lost.
        if (!found.isEmpty()) {
            return () -> advance(current, found.element(), found::remove);
        }
        if (report != null) {
            return () -> advance(current, Pending.of(report.input()), () -> steps.delivered(report));
        }
        return null;
    }

    private Uni<Void> read() {
        mustRead = false;
        return shell.reader
                .backlog(session, position)
                .emitOn(lane::execute)
                .invoke(backlog -> backlog.ifPresentOrElse(this::take, this::forget))
                .replaceWithVoid();
    }

    private void take(Backlog backlog) {
        if (position != null && position.incarnation() != backlog.position().incarnation()) {
            forget();
        }
        position = backlog.position();
        nextRun = backlog.next();
        applicant = backlog.applicant();
        moreQueued = backlog.moreQueued();
        found.clear();
        found.addAll(backlog.inbox());
        SessionState state = position.state();
        steps.reconcile(state);
        for (Node step : steps.unknownSteps(state)) {
            if (shell.mayTakeOver(session, step, backlog.liveReplicas())) {
                found.add(Pending.of(new Input.StepLost(state.lastRun().id(), step.id(), step.dispatches())));
            }
        }
    }

    /** The session has been deleted, or a restore holds it. */
    private void forget() {
        position = null;
        steps.abandonAll();
    }

    private Uni<Void> advance(Position from, Pending pending, Runnable taken) {
        return Uni.createFrom()
                .deferred(() -> shell.advance(from, pending))
                .onFailure(failure -> isDefect(failure) && !from.state().isIdle())
                .recoverWithUni(defect -> failRun(from, pending, defect))
                .emitOn(lane::execute)
                .invoke(advance -> {
                    failuresSinceWrite = 0;
                    taken.run();
                    advance.ifPresent(this::perform);
                })
                .replaceWithVoid();
    }

    /** The same input would fail in the same way for ever, so the run ends visibly instead. */
    private Uni<Optional<Shell.Advance>> failRun(Position from, Pending pending, Throwable defect) {
        UUID run = from.state().lastRun().id();
        RunLog.about(run, () -> LOG.errorf(defect, "Run %s cannot go on", run));
        return shell.advance(from, new Pending(new Input.Stop(run, BROKEN), pending.inboxRow(), null));
    }

    private void perform(Shell.Advance advance) {
        position = advance.position();
        SessionState state = advance.position().state();
        UUID run = state.lastRun().id();
        for (Effect effect : advance.effects()) {
            if (effect instanceof Effect.Abandon abandoned) {
                steps.abandon(new StepId(run, abandoned.frame()));
                shell.steps.callOff(state.lastRun(), state.lastRun().node(abandoned.frame()));
            } else if (effect instanceof Effect.Perform step) {
                StepId id = new StepId(run, step.frame());
                Uni<Input.StepEnded> call = shell.steps.perform(
                        state, state.lastRun().node(step.frame()), advance.spec(), advance.tenure(), lane::execute);
                steps.began(id, call.subscribe().with(outcome -> lane.later(() -> ended(id, outcome))));
            }
        }
    }

    private void ended(StepId step, Input.StepEnded outcome) {
        if (steps.ended(step, outcome)) {
            work();
        }
    }

    private Uni<Void> handOver(Report report) {
        String name = report.input().getClass().getSimpleName() + " "
                + report.step().run() + " " + report.step().frame();
        return shell.inbox
                .store(session, name, report.input())
                .emitOn(lane::execute)
                .invoke(() -> {
                    steps.delivered(report);
                    lane.wakeOwner(session);
                });
    }

    private void recover(Throwable failure) {
        if (ProblemException.isNotFound(failure)) {
            // The project has been deleted, and its sessions are about to be.
            forget();
            resume();
            return;
        }
        mustRead = true;
        boolean first = failuresSinceWrite++ == 0;
        if (first && failure instanceof JournalWriter.Overtaken) {
            resume();
            return;
        }
        if (first) {
            LOG.warnf(
                    isDefect(failure) ? failure : null,
                    "Session %s is held up, and will be tried again: %s",
                    session,
                    failure.toString());
        }
        lane.pause(RETRY_PAUSE).subscribe().with(done -> resume());
    }

    private void resume() {
        lane.later(() -> {
            busy = false;
            work();
        });
    }

    private static boolean isDefect(Throwable failure) {
        return !(failure instanceof JournalWriter.Overtaken)
                && !Failures.mayPass(failure)
                && !ProblemException.isNotFound(failure);
    }
}
