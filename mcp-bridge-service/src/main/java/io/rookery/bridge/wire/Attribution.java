package io.rookery.bridge.wire;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.bridge.remote.Rpc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out which call a server's question is for. On a shared wire nothing says so, and a guess could put one run's
 * question before another. So a question waits until only one of the calls that could have asked it is left.
 */
final class Attribution {
    /** The open calls that are not known to be waiting for an answer. */
    private final Set<JsonNode> working = new HashSet<>();

    private final Set<JsonNode> open = new HashSet<>();
    private final Map<JsonNode, JsonNode> callByQuestion = new HashMap<>();
    private final List<Unplaced> unplaced = new ArrayList<>();

    private record Unplaced(Rpc question, Set<JsonNode> candidates) {}

    /** {@code call} is null if it cannot be told. */
    record Placed(Rpc question, @Nullable JsonNode call) {}

    synchronized void began(JsonNode call) {
        open.add(call);
        working.add(call);
    }

    synchronized List<Placed> ended(JsonNode call) {
        open.remove(call);
        working.remove(call);
        callByQuestion.values().remove(call);
        return settle();
    }

    synchronized List<Placed> asked(Rpc question) {
        unplaced.add(new Unplaced(question, new HashSet<>(working)));
        return settle();
    }

    synchronized void answered(JsonNode question) {
        JsonNode call = callByQuestion.remove(question);
        if (call != null && open.contains(call)) {
            working.add(call);
        }
    }

    private List<Placed> settle() {
        List<Placed> placed = new ArrayList<>();
        // Once every candidate may be waiting for an answer, none will ever end.
        int waiting = unplaced.size();
        for (Iterator<Unplaced> each = unplaced.iterator(); each.hasNext(); ) {
            Unplaced next = each.next();
            next.candidates().retainAll(working);
            if (next.candidates().size() <= waiting) {
                each.remove();
                JsonNode call = next.candidates().size() == 1
                        ? next.candidates().iterator().next()
                        : null;
                if (call != null) {
                    working.remove(call);
                    callByQuestion.put(requireNonNull(next.question().id()), call);
                }
                placed.add(new Placed(next.question(), call));
            }
        }
        return placed;
    }
}
