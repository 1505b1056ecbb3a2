package io.rookery.contracts.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.run.EarlierMessage;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that scoring or repeating one run takes, with what its mail has led to.
 *
 * @param agent the one that the caller named, if any
 * @param calls the calls of servers' tools and the user's answers, as a rehearsal takes them
 * @param unrecorded the calls of a rehearsal that nothing could answer
 * @param millis from its start to its end, without the time that it was queued
 */
public record TurnReport(
        Run run,
        Caller caller,
        @Nullable String agent,
        JsonNode input,
        ObjectNode context,
        List<EarlierMessage> history,
        List<RouteStep> route,
        List<RecordedCall> calls,
        List<RecordedCall> unrecorded,
        Set<String> models,
        long millis) {

    /** Of one conversation, in a case or a replay. */
    public static final int MAX_TURNS = 20;

    /** Null unless the run has completed. */
    public @Nullable JsonNode answer() {
        return run.status() == RunStatus.COMPLETED ? run.output() : null;
    }
}
