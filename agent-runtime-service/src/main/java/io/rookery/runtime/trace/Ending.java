package io.rookery.runtime.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.RunError;
import io.rookery.contracts.trace.Span;
import io.rookery.contracts.trace.SpanStatus;
import io.rookery.runtime.core.frame.Delay;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.Waiting;
import io.rookery.runtime.core.people.Question;
import io.rookery.runtime.core.plan.PlanStep;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a frame stands or came out, as a trace shows it. */
public record Ending(
        SpanStatus status,
        @Nullable JsonNode output,
        @Nullable RunError error) {

    /** {@code children} are the spans of the frames below it. */
    public static Ending of(RunState run, Node node, List<Span> children) {
        Outcome outcome = node.outcome();
        if (outcome == null) {
            return new Ending(standing(run, node, children), null, null);
        }
        if (outcome instanceof Outcome.Failure && node.frame() instanceof Delay) {
            // It ends by running out of time, which is what it is for.
            return new Ending(SpanStatus.COMPLETED, null, null);
        }
        if (outcome instanceof Outcome.Failure failure) {
            return new Ending(SpanStatus.FAILED, null, new RunError(failure.code(), failure.text()));
        }
        if (outcome instanceof Outcome.Unfit unfit) {
            return new Ending(SpanStatus.FAILED, unfit.reply().value(), new RunError("invalid_output", unfit.text()));
        }
        if (outcome instanceof Outcome.Cancelled) {
            return new Ending(SpanStatus.CANCELLED, null, null);
        }
        if (outcome instanceof Outcome.Skipped) {
            return new Ending(SpanStatus.SKIPPED, null, null);
        }
        return new Ending(SpanStatus.COMPLETED, outputOf(node, outcome), null);
    }

    private static SpanStatus standing(RunState run, Node node, List<Span> children) {
        if (node.frame() instanceof Waiting waiting) {
            return waiting.awaitsAgent(run, node) ? SpanStatus.RUNNING : SpanStatus.WAITING;
        }
        if (node.frame() instanceof PlanStep && children.isEmpty()) {
            return SpanStatus.QUEUED;
        }
        List<SpanStatus> below = children.stream().map(Span::status).toList();
        return below.contains(SpanStatus.WAITING) && !below.contains(SpanStatus.RUNNING)
                ? SpanStatus.WAITING
                : SpanStatus.RUNNING;
    }

    private static @Nullable JsonNode outputOf(Node node, Outcome outcome) {
        if (outcome instanceof Outcome.Response response && node.frame() instanceof Question) {
            // Edited arguments are stored with the bound ones among them.
            Answer answer = response.answer();
            return Json.MAPPER.valueToTree(new Answer(null, answer.approve(), answer.text(), null));
        }
        if (outcome instanceof Outcome.Replied replied) {
            return TextNode.valueOf(replied.mail().body());
        }
        return outcome.endsTurn() || outcome.text().isEmpty() ? null : outcome.value();
    }
}
