package io.rookery.kit.run;

import io.rookery.contracts.run.NumberedEvent;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunError;
import io.rookery.contracts.run.RunEvent;
import io.rookery.contracts.run.RunUpdate;
import io.rookery.contracts.run.RunUpdate.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes an exact account of one run from a topic that may lose, repeat and reorder, and from the runtime's answers. It
 * has no I/O and no clock: it is told what happens and when, in milliseconds, and says when to ask the runtime.
 *
 * <ul>
 *   <li>Nothing comes out before the runtime has confirmed that the run is the caller's.
 *   <li>Each event of the journal comes out once and in order, and nothing after the final one.
 * </ul>
 */
final class Follower {
    static final long NEVER = Long.MAX_VALUE;
    static final long FIRST_PATIENCE = 2_000;
    static final long MAX_PATIENCE = 10_000;

    /** What is not held is as good as lost on the topic, and is made up for in the same way. */
    private static final int MAX_HELD = 256;

    private final List<NumberedEvent> unsent = new ArrayList<>();
    private final List<RunUpdate> held = new ArrayList<>();
    private final ShownText text = new ShownText(event -> unsent.add(new NumberedEvent(null, event)));

    private @Nullable Run run;
    private int position;
    private boolean settled;
    private boolean ended;
    private boolean hasNews;

    /** Events may be missing, so updates are held until the runtime has answered. */
    private boolean behind = true;

    private boolean asking;
    private boolean mustAsk;
    private long quietSince;
    private long patience = FIRST_PATIENCE;

    private Follower(int position, boolean mustAsk) {
        this.position = position;
        this.mustAsk = mustAsk;
    }

    /** For a run that is being ordered, and is confirmed by {@link #accepted}. */
    static Follower ofOrder() {
        return new Follower(0, false);
    }

    /** For a run that the caller names, and is confirmed by the runtime's first answer. */
    static Follower after(int eventId) {
        return new Follower(eventId, true);
    }

    /** For a run that the runtime has just described to the caller. */
    static Follower from(Progress standing) {
        Follower follower = after(standing.upTo());
        follower.describe(standing.run());
        return follower;
    }

    void accepted(RunUpdate.Accepted acceptance, long now) {
        if (isConfirmed()) {
            return;
        }
        run = acceptance.run();
        unsent.add(new NumberedEvent(0, new RunEvent.RunAccepted(run.id(), run.session())));
        hasNews = true;
        mustAsk = acceptance.repeat();
        quietSince = now;
        releaseHeld();
    }

    /** Takes progress or text from the topic. */
    void heard(RunUpdate update, long now) {
        if (!behind) {
            quietSince = now;
            patience = FIRST_PATIENCE;
        }
        take(update);
    }

    /** When the runtime is to be asked, unless something is heard first. */
    long nextAsk() {
        if (ended || asking) {
            return NEVER;
        }
        if (mustAsk) {
            return Long.MIN_VALUE;
        }
        return isConfirmed() ? quietSince + patience : NEVER;
    }

    /** Notes that the runtime is being asked, and gives the id after which events are wanted. */
    int ask() {
        asking = true;
        mustAsk = false;
        return position;
    }

    void answered(Progress answer, long now) {
        if (!isConfirmed()) {
            // An id from beyond the run's present would hide the events up to it, the final one perhaps among them.
            position = Math.min(position, answer.upTo());
        }
        endAsk(now, behind || answer.upTo() > position);
        if (!ended && answer.upTo() >= position) {
            advance(answer);
        }
        releaseHeld();
    }

    /** The runtime could not be reached. It is asked again, for as long as it takes. */
    void unanswered(long now) {
        endAsk(now, false);
    }

    /** The runtime no longer knows the run. The final event that this makes up has no id, for no journal has it. */
    void deleted() {
        if (run != null && !ended) {
            RunEvent end = new RunEvent.RunFailed(run.id(), new RunError("run_deleted", "The run has been deleted."));
            text.makeWayFor(end);
            unsent.add(new NumberedEvent(null, end));
            settled = false;
            ended = true;
        }
    }

    boolean isConfirmed() {
        return run != null;
    }

    /** All that has become known since the last call. */
    Optional<RunNews> news() {
        if (run == null || (!hasNews && unsent.isEmpty())) {
            return Optional.empty();
        }
        RunNews news = new RunNews(run, List.copyOf(unsent), settled, ended);
        unsent.clear();
        hasNews = false;
        return Optional.of(news);
    }

    private void take(RunUpdate update) {
        if (ended) {
            return;
        }
        if (behind) {
            if (held.size() < MAX_HELD) {
                held.add(update);
            }
        } else if (update instanceof RunUpdate.Text streamed) {
            text.offer(streamed.delta());
        } else if (update instanceof RunUpdate.Passing passing) {
            unsent.add(new NumberedEvent(null, passing.event()));
        } else if (update instanceof Progress progress && progress.upTo() > position) {
            if (progress.after() > position) {
                behind = true;
                mustAsk = true;
            } else {
                advance(progress);
            }
        }
    }

    private void advance(Progress progress) {
        for (NumberedEvent numbered : progress.events()) {
            if (numbered.id() != null && numbered.id() > position) {
                text.makeWayFor(numbered.event());
                unsent.add(numbered);
            }
        }
        position = progress.upTo();
        describe(progress.run());
    }

    private void describe(@Nullable Run present) {
        settled = present != null && present.status().isSettled();
        if (present != null) {
            hasNews |= !present.equals(run) || present.status().isFinal();
            ended = present.status().isFinal();
            run = present;
        }
    }

    private void endAsk(long now, boolean worthwhile) {
        asking = false;
        quietSince = now;
        patience = worthwhile ? FIRST_PATIENCE : Math.min(patience * 2, MAX_PATIENCE);
    }

    // A gap that was found while a question was under way may not be covered by its answer.
    private void releaseHeld() {
        behind = mustAsk;
        List<RunUpdate> waiting = List.copyOf(held);
        held.clear();
        waiting.forEach(this::take);
    }
}
