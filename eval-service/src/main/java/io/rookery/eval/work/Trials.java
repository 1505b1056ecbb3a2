package io.rookery.eval.work;

import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.json.Json;
import io.rookery.kit.database.Statement;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The table of trials. A claim only saves work: two replicas at one trial meet in the same runs, and the first result
 * is the one that is kept.
 */
@Singleton
public class Trials {

    private static final String LEASE = "now() + interval '8 seconds'";

    /** Places go first to the project that has the fewest. */
    private static final String CLAIM = """
            with busy as (
                select id, project, width, flying, sum(flying) over (partition by project) as projects_flying
                from evaluations e, lateral (
                    select count(*) as flying from trials where evaluation = e.id and task is not null and claimed_until > now()) claimed
                where status = 'running' and done < total),
            chosen as (
                select free.id from busy, lateral (
                    select id, position from trials where evaluation = busy.id and task is not null and claimed_until <= now()
                    order by position limit greatest(0, width - flying) for update skip locked) free
                order by projects_flying + row_number() over (partition by project order by flying, free.position) limit ?)
            update trials set claimed_until = %s from evaluations e
            where trials.id = any (array(select id from chosen)) and e.id = evaluation
            returning trials.id, project, kind, revision, task::text""".formatted(LEASE);

    private final Pool database;
    private final EvalMetrics metrics;

    Trials(Pool database, EvalMetrics metrics) {
        this.metrics = metrics;
        this.database = database;
    }

    public Uni<List<Trial.Kept>> of(Evaluation evaluation) {
        return where("evaluation = ? order by position", evaluation.id());
    }

    /** {@code condition} is the rest of a query on {@code trials}. */
    public Uni<List<Trial.Kept>> where(String condition, @Nullable Object... values) {
        return Statement.rows(
                        database,
                        "select position, created_at, subject::text, result::text from trials where " + condition,
                        values)
                .map(rows -> rows.stream()
                        .map(row -> new Trial.Kept(
                                row.getLong("position"),
                                row.getOffsetDateTime("created_at").toInstant(),
                                row.getString("subject"),
                                row.getString("result")))
                        .toList());
    }

    Uni<List<Trial>> claim(int most) {
        return Statement.rows(database, CLAIM, most)
                .map(rows -> rows.stream()
                        .map(row -> new Trial(
                                row.getUUID("id"),
                                row.getUUID("project"),
                                Kind.of(row.getString("kind")),
                                row.getInteger("revision"),
                                row.getString("task")))
                        .toList());
    }

    /** Gives those of them that are still to be done. */
    Uni<Set<UUID>> renew(Set<UUID> claimed) {
        // Waiting for a row that a result or a cancellation holds could deadlock with it.
        Object ids = claimed.toArray(UUID[]::new);
        return new Statement()
                .with(
                        "renewed",
                        "update trials set claimed_until = " + LEASE
                                + " where id in (select id from trials where id = any(?) for update skip locked)",
                        ids)
                .run(database, "select id from trials where id = any(?) and task is not null", ids)
                .map(rows -> rows.stream().map(row -> row.getUUID("id")).collect(Collectors.toSet()));
    }

    /** Tells whether it was the last of its evaluation. */
    Uni<Boolean> finish(Trial trial, Examiner.Result result) {
        // The evaluation is locked before the trial, as a cancellation locks them.
        return new Statement()
                .with(
                        "held",
                        "select id from evaluations where id = (select evaluation from trials where id = ?) for no key update",
                        trial.id())
                .with("finished", """
                        update trials set result = ?::text::json, task = null
                        where id = ? and task is not null and evaluation = (select id from held) returning evaluation""", Json.write(result.detail()), trial.id())
                .run(database, """
                        update evaluations set done = done + 1, scored = scored + ?, score_sum = score_sum + ?
                        where id = (select evaluation from finished) returning suite, done = total as last""", result.score() == null ? 0 : 1, requireNonNullElse(result.score(), 0.0))
                .invoke(rows -> rows.forEach(row -> metrics.scored(trial, row.getString("suite"), result.score())))
                .map(rows -> rows.stream().anyMatch(row -> row.getBoolean("last")));
    }
}
