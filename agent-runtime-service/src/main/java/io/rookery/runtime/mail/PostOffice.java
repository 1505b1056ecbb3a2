package io.rookery.runtime.mail;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Usage;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.core.Input;
import io.rookery.runtime.core.mail.Envelope;
import io.rookery.runtime.core.mail.Postage;
import io.rookery.runtime.core.state.Assignment;
import io.rookery.runtime.host.Sessions;
import io.rookery.runtime.intake.Arrival;
import io.rookery.runtime.intake.Inbox;
import io.rookery.runtime.intake.Intake;
import io.rookery.runtime.run.Stops;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;

/**
 * Delivers and recalls mail, on any replica. Each step can be repeated, and a mail stops being due only after the last,
 * so two replicas at one mail, or a crash in between, change nothing.
 */
@Singleton
public class PostOffice {
    private static final Logger LOG = Logger.getLogger(PostOffice.class);
    private static final int SWEPT_AT_ONCE = 200;

    private final Pool database;
    private final Intake intake;
    private final Inbox inbox;
    private final Sessions sessions;
    private final Stops stops;
    private final Filing filing;

    /**
     * A mail that is due.
     *
     * @param ordinal its place among the mail that {@code limits.mails} counts; 0 if that does not count it
     */
    private record Due(
            UUID id, UUID project, String owner, Delivery delivery, boolean inMailbox, boolean recalled, long ordinal) {
        static Due of(Row row) {
            return new Due(
                    row.getUUID("id"),
                    row.getUUID("project"),
                    row.getString("owner"),
                    Json.read(row.getString("delivery"), Delivery.class),
                    row.getBoolean("in_mailbox"),
                    row.getBoolean("recalled"),
                    row.getLong("ordinal"));
        }
    }

    PostOffice(Pool database, Intake intake, Inbox inbox, Sessions sessions, Stops stops, Filing filing) {
        this.database = database;
        this.intake = intake;
        this.inbox = inbox;
        this.sessions = sessions;
        this.stops = stops;
        this.filing = filing;
    }

    // Must never fail: that would end the channel.
    @Incoming("mail")
    @NonBlocking
    Uni<Void> consume(ConsumerRecords<String, byte[]> records) {
        List<UUID> named = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> record : records) {
            try {
                named.add(requireNonNull(
                        Json.read(record.value(), MailTopic.Notice.class).mail()));
            } catch (RuntimeException e) {
                LOG.warnf(
                        "Skipped an unreadable mail notice at offset %d of partition %d",
                        record.offset(), record.partition());
            }
        }
        return handle(named);
    }

    /** Handles the mail of these partitions whose notice seems to have been lost. */
    public Uni<Void> sweep(Object partitions) {
        return Statement.rows(database, """
                        select id from mail where due and partition = any(?) and sent_at < now() - interval '2 seconds'
                          and not exists (select from holds where root = mail.root)
                        order by position limit ?""", partitions, SWEPT_AT_ONCE)
                .chain(rows ->
                        handle(rows.stream().map(row -> row.getUUID("id")).toList()));
    }

    private Uni<Void> handle(List<UUID> mail) {
        return Intake.inOrderBy(
                id -> id,
                mail,
                id -> handle(id)
                        .onFailure()
                        .invoke(failure ->
                                LOG.warnf("Mail %s is held up, and will be tried again: %s", id, failure.toString()))
                        .onFailure()
                        .recoverWithNull());
    }

    /** Carries out what is due for this mail, if anything still is. */
    public Uni<Void> handle(UUID id) {
        return Statement.rows(database, """
                        select id, project, owner, delivery::text, searchable is not null as in_mailbox, recalled,
                               (select count(*) from mail where root = m.root and counted and position <= m.position and m.counted) as ordinal
                        from mail m where id = ? and due and not exists (select from holds where root = m.root)""", id)
                .chain(rows -> rows.isEmpty() ? Uni.createFrom().voidItem() : handle(Due.of(rows.get(0))));
    }

    private Uni<Void> handle(Due due) {
        Uni<Void> filed = due.inMailbox()
                ? filing.file(due.project(), due.owner())
                : Uni.createFrom().voidItem();
        // A recall that has come in the meantime leaves the mail due.
        return filed.chain(() -> carryOut(due))
                .chain(() -> Statement.rows(
                        database,
                        "update mail set due = false where id = ? and recalled = ?",
                        due.id(),
                        due.recalled()))
                .replaceWithVoid();
    }

    private Uni<Void> carryOut(Due due) {
        if (due.delivery() instanceof Delivery.AsInput reply) {
            return tell(reply.session(), due.id(), reply.input());
        }
        if (!(due.delivery() instanceof Delivery.AsRun run)) {
            return Uni.createFrom().voidItem();
        }
        Assignment reading = run.assignment();
        Envelope envelope = requireNonNull(reading.mail());
        if (due.recalled()) {
            return stops.stop(reading.session(), reading.run())
                    .chain(() -> envelope.returnTo() == null
                            ? Uni.createFrom().voidItem()
                            : post(due, Posting.ofCancellation(reading, Usage.NONE)));
        }
        if (due.ordinal() > envelope.postage().maxMails()) {
            return post(due, overTheLimit(reading, envelope, due.ordinal()));
        }
        // Refused means that the mail has been recalled, its root cancelled, or its session deleted.
        return intake.accept(Arrival.of(reading, envelope), stored -> {})
                .onFailure(ProblemException::isRefusal)
                .recoverWithNull();
    }

    private static Posting overTheLimit(Assignment reading, Envelope envelope, long ordinal) {
        int limit = envelope.postage().maxMails();
        String reason = "The mail was not delivered: agents may send at most " + limit
                + " mails on account of one run. The limit is limits.mails of the agent that it began with.";
        Posting bounce = Posting.ofReply(reading, envelope.mail().bounce(Postage.LIMIT, reason), Usage.NONE);
        // If every bounce began a run, and each of those sent more, the limit would multiply the work that it is to
        // end.
        return ordinal == limit + 1 ? bounce : bounce.beginningNoRun();
    }

    private Uni<Void> post(Due bounced, Posting bounce) {
        Statement statement =
                new Statement().with("bounced", "select project, owner from mail where id = ?", bounced.id());
        return Posting.addTo(statement, "posted", "bounced", List.of(bounce))
                .run(database, "select")
                .chain(() -> handle(bounce.mail().id()));
    }

    private Uni<Void> tell(UUID session, UUID reply, Input input) {
        return inbox.store(session, "mail " + reply, input).invoke(() -> sessions.wake(session));
    }
}
