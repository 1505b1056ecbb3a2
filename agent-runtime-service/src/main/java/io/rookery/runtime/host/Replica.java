package io.rookery.runtime.host;

import io.quarkus.runtime.StartupEvent;
import io.rookery.kit.database.Heartbeat;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.backlog.Admissions;
import io.rookery.runtime.mail.PostOffice;
import io.rookery.runtime.outbox.Outbox;
import io.rookery.runtime.people.Waits;
import io.rookery.runtime.restore.Holds;
import io.rookery.runtime.trigger.Watchers;
import io.vertx.mutiny.core.Vertx;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;

/** This process's life as one of several: its heartbeat and its sweeps. */
@Singleton
class Replica {
    private static final Logger LOG = Logger.getLogger(Replica.class);
    private static final Duration SWEEP_PERIOD = Duration.ofSeconds(1);

    /** The sessions that have something to do. One whose run waits for a person or for mail has not, whatever is queued behind. */
    private static final String UNFINISHED = """
            select session, bool_or(has_inputs) as has_inputs from (
                select session, false as has_inputs
                from (select distinct session from runs where partition = any(?) and active) busy
                where (select active from runs where session = busy.session and ended_at is null order by position limit 1)
                union all select session, true from inbox where partition = any(?)) work
            where not %s group by session""".formatted(Holds.blockSession("work.session"));

    private final Pool database;
    private final Ownership ownership;
    private final Sessions sessions;
    private final Outbox outbox;
    private final Waits waits;
    private final PostOffice postOffice;
    private final Admissions admissions;
    private final Watchers watchers;
    private final AtomicBoolean sweeping = new AtomicBoolean();

    Replica(
            Pool database,
            Ownership ownership,
            Sessions sessions,
            Outbox outbox,
            Waits waits,
            PostOffice postOffice,
            Admissions admissions,
            Watchers watchers) {
        this.database = database;
        this.ownership = ownership;
        this.sessions = sessions;
        this.outbox = outbox;
        this.waits = waits;
        this.postOffice = postOffice;
        this.admissions = admissions;
        this.watchers = watchers;
    }

    @Produces
    @Singleton
    static Heartbeat heartbeat(Pool database, Vertx vertx) {
        return new Heartbeat(database, vertx);
    }

    void start(@Observes StartupEvent startup, Vertx vertx, Heartbeat heartbeat) {
        LOG.infof("The journal knows this replica as %s", heartbeat.replica());
        ownership.onGain(() -> {
            sessions.distrustMemory();
            watchers.distrustMemory();
            vertx.runOnContext(this::sweep);
        });
        vertx.setPeriodic(SWEEP_PERIOD.toMillis(), ignored -> sweep());
    }

    /** Finds the work that no command announced: after a crash or a handover, or because Kafka lost the word. */
    private void sweep() {
        Object partitions = ownership.partitions().toArray(Integer[]::new);
        outbox.relay();
        sessions.wakeDisowned();
        watchers.sweep();
        if (sweeping.compareAndSet(false, true)) {
            waits.expire(partitions)
                    .chain(() -> Statement.rows(database, UNFINISHED, partitions, partitions))
                    .invoke(rows ->
                            rows.forEach(row -> sessions.found(row.getUUID("session"), row.getBoolean("has_inputs"))))
                    .chain(() -> postOffice.sweep(partitions))
                    .chain(admissions::sweep)
                    .eventually(() -> sweeping.set(false))
                    .subscribe()
                    .with(done -> {}, failure -> LOG.debugf("The sweep waits for the database: %s", failure));
        }
    }
}
