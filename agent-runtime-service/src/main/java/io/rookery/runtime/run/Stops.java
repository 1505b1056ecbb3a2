package io.rookery.runtime.run;

import io.rookery.contracts.run.RunUpdate;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.core.Input;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.host.Sessions;
import io.rookery.runtime.intake.Inbox;
import io.rookery.runtime.intake.Intake;
import io.rookery.runtime.intake.RunQueue;
import io.rookery.runtime.restore.Holds;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.util.UUID;

/** Cancels runs, on any replica. */
@Singleton
public class Stops {
    private final Pool database;
    private final RunQueue queue;
    private final Inbox inbox;
    private final Sessions sessions;
    private final Updates updates;
    private final Holds holds;

    Stops(Pool database, RunQueue queue, Inbox inbox, Sessions sessions, Updates updates, Holds holds) {
        this.holds = holds;
        this.database = database;
        this.queue = queue;
        this.inbox = inbox;
        this.sessions = sessions;
        this.updates = updates;
    }

    /** Stops the run and all that work on its account, senders before their recipients, so that none sees a bounce. */
    public Uni<Void> cancel(UUID run) {
        // Two statements: the mark waits for deliveries under way, whose runs only a later one can see.
        return Statement.rows(database, "update runs set stopped = true where id = ?", run)
                .chain(() -> Statement.rows(
                        database,
                        "select id, session from runs where (id = ? or root = ?) and ended_at is null order by position",
                        run,
                        run))
                .chain(rows ->
                        Intake.inOrderBy(row -> run, rows, row -> stop(row.getUUID("session"), row.getUUID("id"))))
                .chain(() -> holds.liftToCancel(run));
    }

    /** Stops this run alone. The mail that it waits for is then recalled. */
    public Uni<Void> stop(UUID session, UUID run) {
        return queue.withdraw(run)
                .chain(withdrawn -> withdrawn
                        .map(this::announce)
                        .orElseGet(() -> inbox.store(
                                        session, "cancel " + run, new Input.Stop(run, new Outcome.Cancelled()))
                                .invoke(() -> sessions.wake(session))));
    }

    private Uni<Void> announce(RunRow withdrawn) {
        updates.progress(
                withdrawn.run().id(),
                new RunUpdate.Progress(0, withdrawn.lastEvent(), withdrawn.withdrawal(), withdrawn.run()),
                null);
        return Uni.createFrom().voidItem();
    }
}
