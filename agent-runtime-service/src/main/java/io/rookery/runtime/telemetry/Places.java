package io.rookery.runtime.telemetry;

import io.rookery.contracts.trace.TraceParent;
import io.rookery.runtime.core.frame.Interjection;
import io.rookery.runtime.core.frame.ModelStep;
import io.rookery.runtime.core.mail.Letter;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.trace.Label;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where in its trace each part of a run stands. A span's id follows from its frame, so that its children can name it long
 * before it is sent, and on other replicas.
 */
public final class Places {
    private Places() {}

    /** Null if the run is in no trace. */
    public static @Nullable TraceParent of(RunState run, Node node) {
        TraceParent accepted = run.assignment().trace();
        if (accepted == null) {
            return null;
        }
        return node.frame() instanceof Letter letter
                ? ofMail(accepted, letter.mail().id())
                : accepted.spanNamed("frame", run.id().toString(), Integer.toString(node.id()));
    }

    static TraceParent ofMail(TraceParent inTrace, UUID mail) {
        return inTrace.spanNamed("mail", mail.toString());
    }

    /** The span that the node's belongs under. */
    static @Nullable TraceParent above(RunState run, Node node) {
        if (node.isRoot()) {
            return run.assignment().trace();
        }
        Node parent = run.parentOf(node);
        return labelOf(run, parent).isPresent() ? of(run, parent) : above(run, parent);
    }

    /** Empty for a frame without a span. A model's step has none, for each of its attempts has one. */
    static Optional<Label> labelOf(RunState run, Node node) {
        return node.frame() instanceof ModelStep || node.frame() instanceof Interjection
                ? Optional.empty()
                : Label.of(run, node);
    }
}
