package io.rookery.runtime.people;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.SessionReply;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.run.RunRow;
import io.rookery.runtime.run.Viewer;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;

/** Takes a message to a session as the answer to the question that its run waits on, for doors that keep no ids. */
@Singleton
public class Replies {
    private final Pool database;
    private final Requests requests;
    private final Answers answers;

    Replies(Pool database, Requests requests, Answers answers) {
        this.database = database;
        this.requests = requests;
        this.answers = answers;
    }

    /** Fails with {@code not_waiting} if the message answers nothing, and so is an ordinary one. */
    public Uni<SessionReply.Taken> take(Viewer viewer, UUID session, SessionReply reply) {
        // It looks again after a refusal, because a repeat that was sent at the same time may have answered first.
        return earlier(reply)
                .onItem()
                .ifNull()
                .switchTo(() -> answer(viewer, session, reply))
                .onFailure(ProblemException::isRefusal)
                .recoverWithUni(refusal -> earlier(reply).onItem().ifNull().failWith(refusal));
    }

    /** Null unless it is a repeat. Its id derives from its caller, so nobody finds another's. */
    private Uni<SessionReply.Taken> earlier(SessionReply reply) {
        return Statement.rows(
                        database, "select request, run, last_event, fingerprint from replies where id = ?", reply.id())
                .chain(rows ->
                        Uni.createFrom().optional(rows.stream().findFirst().map(row -> repeated(row, reply))));
    }

    private static SessionReply.Taken repeated(Row row, SessionReply reply) {
        if (!row.getString("fingerprint").equals(Digests.sha256Hex(reply.text()))) {
            throw new ProblemException(
                    409, "idempotency_conflict", "This idempotency key was used for another message.");
        }
        return new SessionReply.Taken(row.getUUID("run"), row.getUUID("request"), row.getInteger("last_event"));
    }

    // A repeat of the message that began a run must not answer that run's question.
    private Uni<SessionReply.Taken> answer(Viewer viewer, UUID session, SessionReply reply) {
        return Statement.rows(
                        database,
                        "select " + RunRow.COLUMNS + """
                        from runs where session = ? and project = ? and owner = any(?) and ended_at is null
                        and not exists (select from runs where id = ?) order by position limit 1""",
                        session,
                        viewer.project(),
                        viewer.ownerArray(),
                        reply.id())
                .map(rows -> rows.stream()
                        .findFirst()
                        .map(RunRow::of)
                        .flatMap(Replies::takenBy)
                        .orElseThrow(Answers::notWaiting))
                .call(taken -> requests.find(viewer, taken.request())
                        .map(found -> found.orElseThrow(Answers::notWaiting))
                        .chain(request -> answers.take(
                                viewer,
                                request,
                                new Answer(taken.request().toString(), null, reply.text(), null),
                                (statement, shown) -> remember(statement, reply, taken))));
    }

    private static Optional<SessionReply.Taken> takenBy(RunRow row) {
        return row.run()
                .openQuestion()
                .map(question -> new SessionReply.Taken(row.run().id(), question.request(), row.lastEvent()));
    }

    private static void remember(Statement statement, SessionReply reply, SessionReply.Taken taken) {
        if (reply.id() != null) {
            statement.with(
                    "remembered",
                    "insert into replies (id, request, run, last_event, fingerprint) select ?, id, ?, ?, ? from claimed",
                    reply.id(),
                    taken.run(),
                    taken.lastEvent(),
                    Digests.sha256Hex(reply.text()));
        }
    }
}
