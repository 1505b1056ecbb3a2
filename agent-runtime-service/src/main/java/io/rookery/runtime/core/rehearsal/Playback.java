package io.rookery.runtime.core.rehearsal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.eval.RecordedCall;
import io.rookery.contracts.eval.Rehearsal;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.core.frame.Frame;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.RemoteCall;
import io.rookery.runtime.core.people.Question;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a rehearsal's calls and questions from its recordings. */
public final class Playback {

    /** The code of the failure of a call that no recording answers. */
    private static final String NO_RECORDING = "no_recording";

    private Playback() {}

    /**
     * The recording that answers the step. Where several fit, the run's first such call gets the first, and so on; the
     * last goes on answering.
     */
    public static Optional<RecordedCall> answering(Rehearsal rehearsal, ProjectSpec spec, RunState run, Node step) {
        RemoteCall call = (RemoteCall) step.frame();
        Set<String> bound =
                spec.toolServer(call.server()).rulesOf(call.tool()).bind().keySet();
        List<RecordedCall> fitting = rehearsal.recordings().stream()
                .filter(recording -> fits(recording, call, bound))
                .toList();
        if (fitting.isEmpty()) {
            return Optional.empty();
        }
        long earlier = before(run, step)
                .filter(frame -> frame instanceof RemoteCall other && fits(fitting.get(0), other, bound))
                .count();
        return Optional.of(fitting.get((int) Math.min(earlier, fitting.size() - 1L)));
    }

    /** Whether the node is a rehearsal's call that has ended without being made. */
    public static boolean hasStoodIn(ProjectSpec spec, RunState run, Node node) {
        Rehearsal rehearsal = run.assignment().rehearsal();
        return rehearsal != null
                && node.frame() instanceof RemoteCall
                && (isMissing(node.outcome())
                        || answering(rehearsal, spec, run, node).isPresent());
    }

    public static boolean isMissing(@Nullable Outcome outcome) {
        return outcome instanceof Outcome.Failure failure && failure.code().equals(NO_RECORDING);
    }

    /** Whether a person would have had to allow the call. None has, so it is never made. */
    public static boolean needsPerson(RunState run, Node step) {
        return run.childrenOf(run.parentOf(step)).stream().anyMatch(sibling -> sibling.frame() instanceof Question);
    }

    public static Outcome missing() {
        return new Outcome.Failure(NO_RECORDING, "There is no recording of this call, so it was not made.");
    }

    /** What stands in for the person's answer. */
    public static Outcome answerTo(Rehearsal rehearsal, RunState run, Node question) {
        PersonRequest request = ((Question) question.frame()).request();
        if (!isUsersTurn(request)) {
            boolean approves =
                    request.kind() == PersonRequest.Kind.APPROVAL || request.kind() == PersonRequest.Kind.REVIEW;
            return new Outcome.Response(run.caller().id(), new Answer(null, approves, null, null));
        }
        long earlier = before(run, question)
                .filter(frame -> frame instanceof Question other && isUsersTurn(other.request()))
                .count();
        return rehearsal.recordings().stream()
                .filter(recording -> recording.tool().equals(RecordedCall.ASK_USER))
                .skip(earlier)
                .findFirst()
                .<Outcome>map(recording -> new Outcome.Response(
                        run.caller().id(), new Answer(null, null, Json.text(recording.result()), null)))
                .orElse(new Outcome.Failure(NO_RECORDING, "There is no recording of the user's answer."));
    }

    /** Whether an agent, and not a tool's server, asks the user for words. */
    public static boolean isUsersTurn(PersonRequest request) {
        return request.kind().wantsText() && request.server() == null;
    }

    // Whoever writes a recording need not know the arguments that the model never sees.
    private static boolean fits(RecordedCall recording, RemoteCall call, Set<String> bound) {
        if (!recording.tool().equals(call.tool()) && !recording.tool().equals(call.server() + "." + call.tool())) {
            return false;
        }
        ObjectNode recorded = recording.arguments();
        return recorded == null
                || Json.same(
                        recorded,
                        call.arguments()
                                .deepCopy()
                                .remove(bound.stream()
                                        .filter(name -> !recorded.has(name))
                                        .toList()));
    }

    private static Stream<Frame> before(RunState run, Node node) {
        return run.nodes().subList(0, node.id()).stream().map(Node::frame);
    }
}
