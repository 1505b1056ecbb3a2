package io.rookery.runtime.core.guardrail;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.projectfile.spec.GuardrailSpec;
import io.rookery.runtime.core.frame.DirectUse;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.Scope;
import io.rookery.runtime.core.frame.Step;
import io.rookery.runtime.core.mail.SendMail;
import io.rookery.runtime.core.message.ToolCall;
import io.rookery.runtime.core.people.AskUser;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.tool.PlannedCall;
import io.rookery.runtime.core.tool.ToolTarget;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts a call that no model has written as it stands, such as a plan's or a caller's, before the guardrails. It closes
 * with the arguments to use, or as failed.
 */
public record Vetting(PlannedCall call) implements Step {
    /** Makes the call, if need be by way of the guardrails. {@link #goOn} gives the frame's later moves. */
    public static Optional<JournalRecord> begin(Scope scope, PlannedCall call) {
        return scope.open(isDue(scope, call.target()) ? new Vetting(call) : new DirectUse(call));
    }

    public static Optional<JournalRecord> goOn(Scope scope) {
        Node last = requireNonNull(scope.lastChild());
        if (last.frame() instanceof Vetting vetting
                && last.outcome() instanceof Outcome.Result result
                && result.json() instanceof ObjectNode vetted) {
            ToolCall asked = vetting.call().call();
            return scope.open(new DirectUse(new PlannedCall(
                    new ToolCall(asked.id(), asked.name(), vetted),
                    vetting.call().target())));
        }
        return scope.pass();
    }

    private static boolean isDue(Scope scope, ToolTarget target) {
        List<String> path = scope.run().pathOf(scope.node());
        return pointsOf(target).stream()
                .anyMatch(point -> !scope.spec().guardrailsFor(path, point).isEmpty());
    }

    /** What an agent writes in a mail, a question or a handoff's reason is its output too. */
    public static List<GuardrailSpec.Point> pointsOf(@Nullable ToolTarget target) {
        return target instanceof SendMail || target instanceof AskUser || target instanceof ToolTarget.Handoff
                ? List.of(GuardrailSpec.Point.TOOL_ARGUMENTS, GuardrailSpec.Point.OUTPUT)
                : List.of(GuardrailSpec.Point.TOOL_ARGUMENTS);
    }
}
