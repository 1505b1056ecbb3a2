package io.rookery.gateway.mail;

import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.mail.FiledMail;
import io.rookery.contracts.mail.MailboxNews;
import io.rookery.gateway.stream.EventBatch;
import io.rookery.kit.loop.Contexts;
import io.rookery.kit.run.RunUpdates;
import io.rookery.projectfile.spec.AgentSpec;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.BackPressureStrategy;
import io.smallrye.mutiny.subscription.Cancellable;
import io.vertx.core.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One stream of a mailbox's events. All that it sends comes from the runtime, which it asks when {@code rookery.events}
 * says that there is news, and now and then in case that word was lost.
 */
final class MailboxFollower {
    private static final long ASKING_PERIOD_MILLIS = 10_000;

    private final Context context;

    /** Asks for the mail after a number. */
    private final Function<@Nullable Integer, Uni<MailboxNews>> runtime;

    private @Nullable Integer after;
    private boolean opened;
    private Runnable askAgain = () -> {};

    record Opened(int unread) {}

    /** Without {@code after}, it begins with the next mail to be filed. */
    MailboxFollower(Context context, Function<@Nullable Integer, Uni<MailboxNews>> runtime, @Nullable Integer after) {
        this.context = context;
        this.runtime = runtime;
        this.after = after;
    }

    Multi<EventBatch> follow(RunUpdates updates, UUID mailbox) {
        // However many reasons to ask come up during one question, one more question covers them.
        return Multi.createFrom()
                .<UUID>emitter(
                        reasons -> {
                            askAgain = () -> context.runOnContext(ignored -> reasons.emit(mailbox));
                            Cancellable listening = updates.listen(mailbox, heard -> askAgain.run());
                            long timer = context.owner().setPeriodic(ASKING_PERIOD_MILLIS, ignored -> askAgain.run());
                            reasons.onTermination(() -> {
                                listening.cancel();
                                context.owner().cancelTimer(timer);
                            });
                            askAgain.run();
                        },
                        BackPressureStrategy.LATEST)
                .onItem()
                .transformToUniAndConcatenate(reason -> ask());
    }

    private Uni<EventBatch> ask() {
        return runtime.apply(after)
                .emitOn(Contexts.inTurn(context))
                .map(this::take)
                // An open stream waits out an outage.
                .onFailure(failure -> opened && !ProblemException.isRefusal(failure))
                .recoverWithItem(new EventBatch(List.of(), false));
    }

    private EventBatch take(MailboxNews news) {
        int start = requireNonNullElse(after, news.last());
        if (start > news.last()) {
            throw unknownEventId();
        }
        List<EventBatch.Event> events = new ArrayList<>();
        if (!opened) {
            // Its id lets a reader that is cut off before any mail comes go on from here.
            events.add(new EventBatch.Event(start, "mailbox.opened", new Opened(news.unread())));
            opened = true;
        }
        for (FiledMail mail : news.mail()) {
            events.add(new EventBatch.Event(
                    mail.number(), mail.from().equals(AgentSpec.USER) ? "mail.sent" : "mail.received", mail));
        }
        after = news.more() ? news.mail().get(news.mail().size() - 1).number() : news.last();
        if (news.more()) {
            askAgain.run();
        }
        return new EventBatch(events, false);
    }

    static ProblemException unknownEventId() {
        return ProblemException.invalid("Last-Event-ID must be 0, or the id of an event of this mailbox.");
    }
}
