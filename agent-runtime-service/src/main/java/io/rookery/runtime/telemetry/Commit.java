package io.rookery.runtime.telemetry;

import io.rookery.runtime.core.frame.Use;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.tool.PlannedCall;
import io.rookery.runtime.core.tool.ServerTool;
import io.rookery.runtime.core.tool.ToolTarget;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One decision that has been committed, as metrics, traces and the log are told of it.
 *
 * @param project its name
 * @param seq its row of the session's journal
 */
record Commit(String project, RunState run, List<JournalRecord> records, int seq, Instant at) {
    boolean startsRun() {
        return records.get(0) instanceof JournalRecord.Started;
    }

    /** The step that it gives to this replica because another has lost it. No other input is recorded as a dispatch. */
    Optional<Node> takenOver() {
        return records.get(0) instanceof JournalRecord.Dispatched again
                ? Optional.of(run.node(again.frame()))
                : Optional.empty();
    }

    List<Node> closed() {
        List<Node> closed = new ArrayList<>();
        for (JournalRecord record : records) {
            if (record instanceof JournalRecord.Closed end) {
                closed.add(run.node(end.frame()));
            } else if (record instanceof JournalRecord.Passed end) {
                closed.add(run.node(end.frame()));
            }
        }
        return closed;
    }

    /** What the project file calls the tool. The name in a call that cannot be made is whatever a model wrote. */
    String toolOf(Use use) {
        PlannedCall planned = use.callIn(run);
        if (planned.target() instanceof ServerTool tool) {
            return tool.server() + "." + tool.tool();
        }
        return planned.target() instanceof ToolTarget.Invalid
                ? "invalid"
                : planned.call().name();
    }
}
