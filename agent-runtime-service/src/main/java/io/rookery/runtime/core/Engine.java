package io.rookery.runtime.core;

import io.rookery.contracts.run.RunStatus;
import io.rookery.projectfile.spec.GuardrailSpec;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.core.frame.Conversation;
import io.rookery.runtime.core.frame.Member;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.Scope;
import io.rookery.runtime.core.frame.Step;
import io.rookery.runtime.core.frame.Waiting;
import io.rookery.runtime.core.guardrail.Finding;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.state.SessionState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a session does next. It has no I/O and no clock: the shell commits the records, then performs the
 * effects, and their results come back as inputs.
 *
 * <p>An input only adds the record of what it says. Everything else follows from the state, one record at a time, so a
 * journal cut after any record leads on to the same end. An input that is repeated, late or meant for another run adds
 * nothing.
 */
public final class Engine {
    /** A step that has outlived this many replicas is taken for the cause of their deaths. */
    public static final int MAX_DISPATCHES = 5;

    private final ProjectSpec spec;
    private final String worker;
    private final Instant now;
    private final List<JournalRecord> records = new ArrayList<>();
    private final List<Effect> effects = new ArrayList<>();
    private SessionState state;

    private Engine(SessionState state, ProjectSpec spec, String worker, Instant now) {
        this.state = state;
        this.spec = spec;
        this.worker = worker;
        this.now = now;
    }

    /**
     * Takes the input and goes on until every frame waits.
     *
     * @param spec the revision of the run under way, or of the one that the input starts
     * @param worker the replica that will perform the effects
     */
    public static Decision decide(SessionState state, Input input, ProjectSpec spec, String worker, Instant now) {
        Engine engine = new Engine(state, spec, worker, now);
        input.recordIn(state, worker, now).ifPresent(record -> {
            engine.add(record);
            engine.warn(input.findings(), record instanceof JournalRecord.Closed closed ? closed.frame() : null);
        });
        Optional<JournalRecord> next = engine.consequence();
        while (next.isPresent()) {
            engine.add(next.get());
            next = engine.consequence();
        }
        return new Decision(engine.state, List.copyOf(engine.records), List.copyOf(engine.effects));
    }

    private void warn(List<Finding> findings, @Nullable Integer frame) {
        findings.stream()
                .filter(finding -> finding.action() == GuardrailSpec.Action.WARN)
                .forEach(finding -> add(new JournalRecord.Warned(frame, finding)));
    }

    private void add(JournalRecord record) {
        state = state.apply(record);
        records.add(record);
        if (record instanceof JournalRecord.Dispatched dispatched) {
            effects.add(new Effect.Perform(dispatched.frame()));
        } else if (record instanceof JournalRecord.Closed closed
                && closed.outcome() instanceof Outcome.Cancelled
                && state.lastRun().node(closed.frame()).frame().isAwaitedOutside()
                && !effects.remove(new Effect.Perform(closed.frame()))) {
            effects.add(new Effect.Abandon(closed.frame()));
        }
    }

    private Optional<JournalRecord> consequence() {
        if (state.isIdle()) {
            return Optional.empty();
        }
        RunState run = state.lastRun();
        if (run.nodes().isEmpty()) {
            return Optional.of(new JournalRecord.Opened(Node.NO_PARENT, Conversation.continuing(state, spec)));
        }
        List<Node> open = run.openNodes();
        if (open.isEmpty()) {
            return Optional.of(new JournalRecord.Ended());
        }
        // Parents come before their children, so a frame opens all that run side by side before any of them moves.
        for (Node node : open) {
            Optional<JournalRecord> move = move(run, node);
            if (move.isPresent()) {
                return move;
            }
        }
        boolean onlyPeopleCanHelp = open.stream()
                .noneMatch(node -> node.frame() instanceof Step
                        || (node.frame() instanceof Waiting waiting && waiting.awaitsAgent(run, node)));
        return onlyPeopleCanHelp && run.status() != RunStatus.WAITING
                ? Optional.of(new JournalRecord.Paused())
                : Optional.empty();
    }

    private Optional<JournalRecord> move(RunState run, Node node) {
        if (!node.isRoot() && !run.parentOf(node).isOpen()) {
            return Optional.of(new JournalRecord.Closed(node.id(), new Outcome.Cancelled(), null));
        }
        // Every path to an agent ends in a member's frame, so this one check covers them all.
        if (node.frame() instanceof Member member && !spec.agent(member.agent()).admits(run.caller())) {
            String reason = spec.refusal(member.agent(), run.caller()).orElseThrow();
            return Optional.of(
                    new JournalRecord.Closed(node.id(), new Outcome.Failure(Member.FORBIDDEN, reason), null));
        }
        if (node.frame() instanceof Step && node.worker() == null && !run.isPostponed(node)) {
            return Optional.of(new JournalRecord.Dispatched(node.id(), worker));
        }
        return node.frame().next(new Scope(spec, state.memory(), run, node, now));
    }
}
