package io.rookery.runtime.journal;

import io.rookery.contracts.file.FileRef;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.kit.database.Statement;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.core.Decision;
import io.rookery.runtime.core.state.Downloads;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.Lists;
import io.rookery.runtime.core.state.Memory;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.hook.StepReport;
import io.rookery.runtime.mail.OutgoingMail;
import io.rookery.runtime.people.Waits;
import io.rookery.runtime.run.RunRow;
import io.rookery.runtime.session.PastRuns;
import io.rookery.runtime.spend.Ledger;
import io.rookery.runtime.summary.Summaries;
import io.rookery.runtime.task.TaskResults;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.sqlclient.DatabaseException;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Commits a decision with all that follows from it, in one statement. */
@Singleton
public class JournalWriter {
    /** A row of the journal is already there, or its session is not. */
    private static final Set<String> FENCE_STATES = Set.of("23505", "23503");

    private final Pool database;

    /** The state that the decision was made on is out of date: another replica wrote, or the run was withdrawn. */
    public static final class Overtaken extends RuntimeException {
        Overtaken() {
            super(null, null, false, false);
        }
    }

    /**
     * The new position, and the run as callers now see it if it has ended or waits.
     *
     * @param hasParcels whether the outbox has something that should not wait for its next round
     */
    public record Committed(Position position, @Nullable Run settled, OutgoingMail mail, boolean hasParcels) {}

    JournalWriter(Pool database) {
        this.database = database;
    }

    /** After any failure but {@link Overtaken}, nobody knows whether it was committed. */
    public Uni<Committed> commit(Position before, Pending pending, Decision decision, ProjectSpec spec) {
        Position after = new Position(before.session(), before.incarnation(), before.seq() + 1, decision.state());
        RunState run = decision.state().lastRun();
        boolean settled = run.status().isSettled();
        // Every other part reads from "run", so that nothing is written for a run that has been withdrawn or deleted.
        Statement statement = summary(after, run, pending.runRow())
                .with(
                        "entry",
                        "insert into journal (session, seq, format, records) select session, last_seq, ?, ?::text::json from run",
                        JournalFormat.CURRENT,
                        JournalFormat.write(decision.records()));
        if (pending.inboxRow() != null) {
            statement.with(
                    "taken", "delete from inbox where position = ? and exists (select from run)", pending.inboxRow());
        }
        JournalRecord first = decision.records().get(0);
        pending.unbooked().ifPresent(call -> Ledger.addTo(statement, call));
        RunState earlier = first instanceof JournalRecord.Started
                ? RunState.apply(null, first)
                : before.state().lastRun();
        Waits.addTo(statement, earlier, run);
        StepReport.addTo(statement, decision, spec);
        OutgoingMail mail = OutgoingMail.between(earlier, run);
        mail.addTo(statement);
        if (run.status().isFinal() && decision.state().memory().isDueForSnapshot()) {
            addSnapshot(statement, decision.state().memory());
        }
        boolean hasOrder = Summaries.addTo(statement, before.state().memory(), decision, spec);
        boolean hasWords = PastRuns.addTo(statement, run, spec);
        boolean hasResult = settled && run.assignment().caller().kind() == Caller.Kind.TASK;
        if (hasResult) {
            TaskResults.addTo(statement);
        }
        return statement
                .run(database, "select " + (settled ? RunRow.COLUMNS : "") + " from run")
                .onFailure(JournalWriter::hitFence)
                .transform(ignored -> new Overtaken())
                .map(rows -> {
                    if (rows.size() == 0) {
                        throw new Overtaken();
                    }
                    return new Committed(
                            after,
                            settled ? RunRow.of(rows.iterator().next()).run() : null,
                            mail,
                            hasOrder || hasWords || hasResult);
                });
    }

    /** Removes an input that has changed nothing. A model's reply that came too late has been paid for all the same. */
    public Uni<Void> discard(Pending pending) {
        Uni<Void> booked = pending.unbooked()
                .map(call -> Ledger.add(database, call))
                .orElse(Uni.createFrom().voidItem());
        return pending.inboxRow() == null
                ? booked
                : booked.call(
                        () -> Statement.rows(database, "delete from inbox where position = ?", pending.inboxRow()));
    }

    private static Statement summary(Position after, RunState run, @Nullable Long runRow) {
        List<PersonRequest> waitingFor = run.waitingFor();
        List<FileRef> files = Downloads.of(run);
        // A start names its row, and a later write the row before it: neither can land in a session that was made anew.
        return new Statement()
                .with(
                        "run",
                        """
                update runs
                set status = ?, active = ?, agent = ?, output = ?::text::json, usage = ?::text::json, waiting_for = ?::text::json,
                    error = ?::text::json, files = ?::text::json, last_event = ?, ended_at = case when ? then now() end, assignment = null,
                    first_seq = coalesce(first_seq, ?), last_seq = ?, admitted = true
                where id = ? and ended_at is null and (position = ? or last_seq = ?)
                returning *""",
                        run.status().label(),
                        !run.openSteps().isEmpty(),
                        Lists.last(run.trail()),
                        Statement.json(run.output()),
                        Statement.json(run.usage()),
                        Statement.json(waitingFor.isEmpty() ? null : waitingFor),
                        Statement.json(run.error()),
                        Statement.json(files.isEmpty() ? null : files),
                        run.length(),
                        run.status().isFinal(),
                        after.seq(),
                        after.seq(),
                        run.id(),
                        runRow,
                        after.seq() - 1);
    }

    private static void addSnapshot(Statement statement, Memory memory) {
        statement.with("snapshot", """
                insert into snapshots select session, last_seq, ?, ?::text::json from run
                on conflict (session) do update set seq = excluded.seq, format = excluded.format, memory = excluded.memory""", JournalFormat.CURRENT, Json.write(memory));
    }

    private static boolean hitFence(Throwable failure) {
        return failure instanceof DatabaseException refusal && FENCE_STATES.contains(refusal.getSqlState());
    }
}
