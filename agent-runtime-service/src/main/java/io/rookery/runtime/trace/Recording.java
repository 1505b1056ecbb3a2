package io.rookery.runtime.trace;

import static java.util.Objects.requireNonNull;

import io.rookery.runtime.core.fork.Fork;
import io.rookery.runtime.core.mail.Envelope;
import io.rookery.runtime.core.mail.Letter;
import io.rookery.runtime.core.mail.ReturnAddress;
import io.rookery.runtime.core.plan.PlanStep;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.state.Spend;
import io.rookery.runtime.journal.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A run's tree, with what only the journal's rows tell: when each frame opened and closed, and what it spent.
 *
 * @param opened like {@code closed} and {@code spent}, by the frame's id
 */
public record Recording(RunState run, List<Instant> opened, Map<Integer, Instant> closed, Map<Integer, Spend> spent) {

    /** From all the rows of one run so far. The frames that a fork takes over get the time of its start. */
    public static Recording of(List<Entry> entries) {
        RunState run = null;
        List<Instant> opened = new ArrayList<>();
        Map<Integer, Instant> closed = new HashMap<>();
        Map<Integer, Spend> spent = new HashMap<>();
        for (Entry entry : entries) {
            for (JournalRecord record : entry.records()) {
                run = RunState.apply(run, record);
                for (Node node : run.nodes().subList(opened.size(), run.nodes().size())) {
                    opened.add(entry.at());
                    if (!node.isOpen()) {
                        closed.put(node.id(), entry.at());
                    }
                }
                if (record instanceof JournalRecord.Passed passed) {
                    closed.put(passed.frame(), entry.at());
                } else if (record instanceof JournalRecord.Closed end) {
                    closed.put(end.frame(), entry.at());
                    if (end.spend() != null) {
                        spent.put(end.frame(), end.spend());
                    }
                }
            }
        }
        return new Recording(requireNonNull(run, "A run has at least one record"), opened, closed, spent);
    }

    /** The runs that its mail may have begun. */
    public List<UUID> runsOfMail() {
        return run.nodes().stream().flatMap(node -> runsBegunBy(node).stream()).toList();
    }

    /** The run that reads the mail, and the one that reads its reply if the sender has not waited for that. */
    public List<UUID> runsBegunBy(Node node) {
        if (!(node.frame() instanceof Letter letter) || Fork.isReused(run, node)) {
            return List.of();
        }
        Envelope envelope = letter.envelope();
        return envelope.returnTo() instanceof ReturnAddress.OfSession
                ? List.of(
                        envelope.recipientsRun(),
                        envelope.answeredBy(letter.mail().reply("")).recipientsRun())
                : List.of(envelope.recipientsRun());
    }

    /** A plan opens all of its steps at once, but each starts only when its turn has come. */
    @Nullable
    Instant startOf(Node node) {
        if (!(node.frame() instanceof PlanStep)) {
            return opened.get(node.id());
        }
        return node.children().isEmpty()
                ? endOf(node)
                : opened.get(node.children().get(0));
    }

    @Nullable
    Instant endOf(Node node) {
        return closed.get(node.id());
    }
}
