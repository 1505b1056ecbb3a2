package io.rookery.runtime.eval;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.eval.RecordedCall;
import io.rookery.contracts.eval.RouteStep;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.run.Run;
import io.rookery.runtime.core.cerebellum.Intent;
import io.rookery.runtime.core.frame.Member;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.RemoteCall;
import io.rookery.runtime.core.frame.Use;
import io.rookery.runtime.core.mail.Letter;
import io.rookery.runtime.core.people.Question;
import io.rookery.runtime.core.rehearsal.Playback;
import io.rookery.runtime.core.state.Assignment;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.state.Spend;
import io.rookery.runtime.core.tool.Delegate;
import io.rookery.runtime.core.tool.PlannedCall;
import io.rookery.runtime.core.tool.ServerTool;
import io.rookery.runtime.core.tool.ToolTarget;
import io.rookery.runtime.trace.Recording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads from the trees of a run and of its mail which way it went, in an order that does not depend on timing. */
final class Conduct {

    private final Map<UUID, Recording> recordings;
    private final List<RouteStep> route = new ArrayList<>();
    private final List<RecordedCall> calls = new ArrayList<>();
    private final List<RecordedCall> unrecorded = new ArrayList<>();
    private final Set<String> models = new TreeSet<>();

    private Conduct(Map<UUID, Recording> recordings) {
        this.recordings = recordings;
    }

    static TurnReport of(Run run, Map<UUID, Recording> recordings) {
        Recording own = requireNonNull(recordings.get(run.id()));
        Conduct conduct = new Conduct(recordings);
        conduct.visit(own, own.run().root());
        Assignment assignment = own.run().assignment();
        return new TurnReport(
                run,
                assignment.caller(),
                assignment.agent(),
                assignment.input(),
                assignment.context(),
                assignment.history(),
                conduct.route,
                conduct.calls,
                conduct.unrecorded,
                conduct.models,
                Math.max(
                        0,
                        Duration.between(own.run().startedAt(), requireNonNull(run.endedAt()))
                                .toMillis()));
    }

    private void visit(Recording recording, Node node) {
        RunState run = recording.run();
        if (node.frame() instanceof Member member) {
            route.add(new RouteStep(RouteStep.StepKind.AGENT, member.agent(), null));
        } else if (node.frame() instanceof Use use) {
            used(run, node, use.callIn(run));
        } else if (node.frame() instanceof Question question && Playback.isUsersTurn(question.request())) {
            note(RecordedCall.ASK_USER, null, node.outcome());
        }
        Optional.ofNullable(recording.spent().get(node.id())).map(Spend::model).ifPresent(models::add);
        run.childrenOf(node).forEach(child -> visit(recording, child));
        int steps = route.size();
        recording.runsBegunBy(node).stream()
                .flatMap(id -> Stream.ofNullable(recordings.get(id)))
                .forEach(reader -> visit(reader, reader.run().root()));
        // How far mail has come that nobody waits for is a matter of timing.
        if (node.frame() instanceof Letter letter && !letter.wantsReply()) {
            route.subList(steps, route.size()).clear();
        }
    }

    private void used(RunState run, Node node, PlannedCall planned) {
        ToolTarget target = planned.target();
        if (target instanceof ServerTool tool) {
            RouteStep step = new RouteStep(RouteStep.StepKind.TOOL, tool.tool(), tool.server());
            route.add(step);
            askedFor(run, node).ifPresent(arguments -> note(step.fullName(), arguments, node.outcome()));
        } else if (!(target instanceof ToolTarget.Handoff || target instanceof Delegate || target instanceof Intent)) {
            // The others show as the agent or the call that comes of them.
            route.add(new RouteStep(RouteStep.StepKind.TOOL, planned.call().name(), null));
        }
    }

    /** With the bound arguments, and before any approver's edit, which a rehearsal will not make. */
    private static Optional<ObjectNode> askedFor(RunState run, Node use) {
        return run.childrenOf(use).stream()
                .map(Node::frame)
                .flatMap(frame -> frame instanceof Question question
                        ? Stream.ofNullable(question.request().arguments())
                        : frame instanceof RemoteCall call ? Stream.of(call.arguments()) : Stream.empty())
                .findFirst();
    }

    private void note(String tool, @Nullable ObjectNode arguments, @Nullable Outcome outcome) {
        if (outcome != null && !(outcome instanceof Outcome.Cancelled)) {
            (Playback.isMissing(outcome) ? unrecorded : calls)
                    .add(new RecordedCall(tool, arguments, TextNode.valueOf(outcome.text()), outcome.isError()));
        }
    }
}
