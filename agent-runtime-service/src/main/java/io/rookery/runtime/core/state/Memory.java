package io.rookery.runtime.core.state;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.projectfile.spec.AgentSpec;
import io.rookery.runtime.core.frame.Conversation;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.knowledge.Mark;
import io.rookery.runtime.core.knowledge.Marks;
import io.rookery.runtime.core.mail.Correspondence;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.core.prompt.Transcript;
import io.rookery.runtime.core.summary.Compaction;
import io.rookery.runtime.core.summary.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a session carries from one run to the next, and so all that a snapshot holds.
 *
 * @param turns the latest runs' messages, oldest first; the journal keeps the older ones
 * @param messages how many the session has had in all
 * @param trail see {@link RunState#trail}; empty before the first run
 * @param outputs see {@link Outputs}
 * @param correspondence the latest mail whose threads the session can go on with
 * @param knowledge see {@link Marks}
 * @param runs how many runs have ended
 */
public record Memory(
        List<Turn> turns,
        int messages,
        Summary summary,
        List<String> trail,
        Map<String, JsonNode> outputs,
        List<Correspondence> correspondence,
        @JsonInclude(NON_EMPTY) List<Mark> knowledge,
        int runs) {
    public static final Memory EMPTY =
            new Memory(List.of(), 0, Summary.NONE, List.of(), Map.of(), List.of(), List.of(), 0);

    public Memory {
        summary = requireNonNullElse(summary, Summary.NONE);
    }

    /** More than any model's context holds. */
    static final int MAX_CHARACTERS = 4_000_000;

    private static final int LEAST_RUNS_BETWEEN_SNAPSHOTS = 16;

    /**
     * What one run has added.
     *
     * @param joined the runs whose inputs steered it
     * @param outcome how it ended, kept only for those
     */
    public record Turn(
            UUID run,
            List<Message> messages,
            int characters,
            @JsonInclude(NON_EMPTY) List<UUID> joined,
            @Nullable Outcome outcome) {
        static Turn of(UUID run, List<Message> messages, List<UUID> joined, @Nullable Outcome outcome) {
            return new Turn(
                    run,
                    messages,
                    messages.stream().mapToInt(Memory::characters).sum(),
                    joined,
                    outcome);
        }

        /** It stays even if nothing is left, so that its run is known to have been. */
        Turn withoutFirst(int count) {
            return count <= 0
                    ? this
                    : of(
                            run,
                            List.copyOf(messages.subList(Compaction.safeCut(messages, count), messages.size())),
                            joined,
                            outcome);
        }
    }

    public int characters() {
        return turns.stream().mapToInt(Turn::characters).sum()
                + outputs.values().stream()
                        .mapToInt(value -> Json.text(value).length())
                        .sum();
    }

    /** How the run ended that this one's input has steered, if it has steered one. */
    public Optional<Outcome> outcomeOfJoined(UUID run) {
        return turns.stream()
                .filter(turn -> turn.joined().contains(run))
                .findFirst()
                .map(Turn::outcome);
    }

    /**
     * Snapshots grow rarer as they grow larger, so that their cost for each run stays level. Recovery then
     * replays at most as many runs as the snapshot holds.
     */
    public boolean isDueForSnapshot() {
        int held =
                (int) turns.stream().filter(turn -> !turn.messages().isEmpty()).count();
        return runs % Math.max(LEAST_RUNS_BETWEEN_SNAPSHOTS, Integer.highestOneBit(held)) == 0;
    }

    /** Threads stay with the session that began them. */
    public Memory forFork() {
        return new Memory(turns, messages, summary, trail, outputs, List.of(), knowledge, runs);
    }

    /** Only whole turns are dropped, so that a tool call never loses its result. */
    public List<Message> latest(int count) {
        List<Turn> spoken =
                turns.stream().filter(turn -> !turn.messages().isEmpty()).toList();
        return spoken.stream()
                .skip(Math.max(0, spoken.size() - count))
                .flatMap(turn -> turn.messages().stream())
                .toList();
    }

    /** The messages after the session's first {@code count}, as far as they are held. */
    public List<Message> since(int count) {
        List<Message> held = latest(Integer.MAX_VALUE);
        return held.subList(Math.max(0, held.size() - Math.max(0, messages - count)), held.size());
    }

    /** How many messages come before the fewest whole turns that have {@code count}. */
    public int startOfLatest(int count) {
        int start = messages;
        for (int index = turns.size() - 1; index >= 0 && messages - start < count; index--) {
            start -= turns.get(index).messages().size();
        }
        return start;
    }

    /** Whether the summary tells more than the present one, and of no message that is yet to come. */
    public boolean wants(Summary other) {
        return other.through() > summary.through() && other.through() <= messages;
    }

    /** Lets go of the messages that the summary stands for. The journal keeps them. */
    Memory summarizedBy(Summary newer) {
        int start = startOfLatest(Integer.MAX_VALUE);
        List<Turn> left = new ArrayList<>();
        for (Turn turn : turns) {
            left.add(turn.withoutFirst(newer.from() - start));
            start += turn.messages().size();
        }
        return new Memory(List.copyOf(left), messages, newer, trail, outputs, correspondence, knowledge, runs);
    }

    Memory after(RunState run) {
        Memory memory = withTurnOf(run);
        return run.childrenOf(run.root()).stream()
                .map(turn -> Compaction.doneIn(run, turn, Integer.MAX_VALUE))
                .filter(done -> !done.isEmpty() && ((Compaction) done.get(0).frame()).lasting())
                .reduce((earlier, later) -> later)
                .map(done -> memory.compactedBy(done, run))
                .orElse(memory);
    }

    private Memory compactedBy(List<Node> compactions, RunState run) {
        Node last = Lists.last(compactions);
        int later = Transcript.of(run, run.root(), Integer.MAX_VALUE).size()
                - Transcript.of(run, run.root(), last.id()).size();
        int hidden = Math.max(summary.from(), messages - later - ((Compaction) last.frame()).kept());
        return summarizedBy(Compaction.applied(compactions, summary).covering(hidden, hidden));
    }

    private Memory withTurnOf(RunState run) {
        List<UUID> joined = run.joined();
        Turn turn = Turn.of(
                run.id(),
                Transcript.of(run),
                joined,
                joined.isEmpty() ? null : run.root().outcome());
        int characters = characters() + turn.characters();
        int dropped = 0;
        while (dropped < turns.size()
                && (turns.size() - dropped >= AgentSpec.MAX_HISTORY || characters > MAX_CHARACTERS)) {
            characters -= turns.get(dropped++).characters();
        }
        return new Memory(
                Lists.plus(turns.subList(dropped, turns.size()), turn),
                messages + turn.messages().size(),
                summary,
                ((Conversation) run.root().frame()).lastingTrailIn(run, run.root()),
                Outputs.after(this, run),
                Correspondence.after(correspondence, run),
                Marks.after(knowledge, run),
                runs + 1);
    }

    private static int characters(Message message) {
        boolean plain = !(message instanceof Message.Assistant reply)
                || (reply.calls().isEmpty() && reply.providerData() == null);
        return (plain ? message.text() : Json.write(message)).length();
    }
}
