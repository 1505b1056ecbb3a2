package io.rookery.eval.work;

import io.rookery.contracts.eval.EvalOrder;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.Paging;
import io.rookery.kit.run.RunOrders;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The table of evaluations. */
@Singleton
public class Evaluations {

    private static final int MAX_RUNNING = 20;
    private static final String SELECT = "select " + Evaluation.COLUMNS + " from evaluations e where ";

    private final Pool database;

    Evaluations(Pool database) {
        this.database = database;
    }

    /** The same for a repeat under one key. */
    public static UUID idOf(EvalOrder order, Caller caller) {
        String key = order.idempotencyKey();
        if (key != null && (key.isEmpty() || key.length() > RunOrders.MAX_KEY_LENGTH)) {
            throw ProblemException.invalid(
                    "The idempotency key must have 1 to " + RunOrders.MAX_KEY_LENGTH + " characters.");
        }
        return key == null
                ? UUID.randomUUID()
                : Digests.derivedId("evaluation", order.project().id().toString(), caller.principal(), key);
    }

    /** Gives the evaluation that an earlier request under the same key has begun, or else has this one begin it. */
    public Uni<Evaluation> once(
            UUID id, UUID project, Predicate<Evaluation> isSame, Supplier<Uni<? extends Evaluation>> begin) {
        return where("id = ?", id)
                .chain(known -> known.isEmpty()
                        ? requireRoom(project).<Evaluation>chain(begin)
                        : Uni.createFrom().item(known.get(0)))
                .invoke(evaluation -> {
                    if (!isSame.test(evaluation)) {
                        throw new ProblemException(
                                409,
                                "idempotency_conflict",
                                "This idempotency key has been used for a different request.");
                    }
                });
    }

    /** Stores it with its trials, unless its id is known. */
    public Uni<Evaluation> add(Evaluation.Planned planned, List<Trial.Planned> trials) {
        Statement statement = insert(planned, trials.size()).with("tried", """
                        insert into trials (id, evaluation, subject, task)
                        select (trial ->> 'id')::uuid, added.id, trial -> 'subject', trial -> 'task'
                        from added, json_array_elements(?::text::json) with ordinality as given (trial, place) order by place""", Json.write(trials));
        return statement.run(database, "select").chain(() -> find(planned.project(), planned.id()));
    }

    /** Adds a trial to an evaluation that never ends, unless it is there already or {@code mostPending} are waiting. */
    public Uni<Void> extend(Evaluation.Planned planned, Trial.Planned trial, int mostPending) {
        return insert(planned, 0)
                .run(database, "select")
                .chain(() -> new Statement()
                        .with(
                                "tried",
                                """
                                insert into trials (id, evaluation, subject, task)
                                select ?, id, ?::text::json, ?::text::json from evaluations where id = ? and total - done < ?
                                on conflict do nothing returning evaluation""",
                                trial.id(),
                                Json.write(trial.subject()),
                                Json.write(trial.task()),
                                planned.id(),
                                mostPending)
                        .run(
                                database,
                                "update evaluations set total = total + 1 where id = (select evaluation from tried)"))
                .replaceWithVoid();
    }

    public Uni<Evaluation> find(UUID project, UUID id) {
        return where("id = ? and project = ?", id, project)
                .map(found -> found.stream().findFirst().orElseThrow(() -> ProblemException.notFound("eval run")));
    }

    public Uni<Evaluation> find(UUID project, Kind kind, String suite, String id) {
        return where(
                        "id = ? and project = ? and kind = ? and suite = ?",
                        Ids.parse(id, "run"),
                        project,
                        kind.label(),
                        suite)
                .map(found -> found.stream()
                        .findFirst()
                        .orElseThrow(() -> ProblemException.notFound(kind == Kind.REPLAY ? "replay" : "eval run")));
    }

    public <T> Uni<Page<T>> list(UUID project, Kind kind, String suite, Paging paging, Function<Evaluation, T> itemOf) {
        return where(
                        "project = ? and kind = ? and suite = ? and position < ? order by position desc limit ?",
                        project,
                        kind.label(),
                        suite,
                        paging.start(Long::parseLong, Long.MAX_VALUE),
                        paging.rowsToRead())
                .map(found -> paging.page(found, Evaluation::position, itemOf));
    }

    /** {@code condition} is the rest of a query on {@code evaluations e}. */
    public Uni<List<Evaluation>> where(String condition, @Nullable Object... values) {
        return Statement.rows(database, SELECT + condition, values)
                .map(rows -> rows.stream().map(Evaluation::of).toList());
    }

    /** Cancels those that are running. Whichever replica has one of their trials then lets go of it. */
    public Uni<Void> cancel(String condition, @Nullable Object... values) {
        return new Statement()
                .with(
                        "stopped",
                        "update evaluations set status = 'cancelled', ended_at = now() where status = 'running' and "
                                + condition + " returning id",
                        values)
                .run(
                        database,
                        "update trials set task = null where evaluation in (select id from stopped) and task is not null")
                .replaceWithVoid();
    }

    /** Claims them for a few seconds, so that two replicas do not both send an alert. */
    Uni<List<Evaluation>> readyToEnd() {
        return Statement.rows(database, """
                        update evaluations set claimed_until = now() + interval '10 seconds' where id = any (array(
                            select id from evaluations e
                            where status = 'running' and kind <> 'sample' and done = total and claimed_until <= now()
                                and not exists (select from evaluations where id = e.follows and status = 'running')
                            order by position limit 10 for no key update skip locked))
                        returning %s""".formatted(Evaluation.COLUMNS))
                .map(rows -> rows.stream()
                        .map(Evaluation::of)
                        .sorted(Comparator.comparing(Evaluation::position))
                        .toList());
    }

    Uni<Void> complete(UUID id, Object outcome) {
        return Statement.rows(
                        database,
                        "update evaluations set status = 'completed', ended_at = now(), outcome = ?::text::json where id = ? and status = 'running'",
                        Json.write(outcome),
                        id)
                .replaceWithVoid();
    }

    private Uni<?> requireRoom(UUID project) {
        return where("project = ? and status = 'running' and kind <> 'sample'", project)
                .invoke(running -> {
                    if (running.size() >= MAX_RUNNING) {
                        throw new ProblemException(
                                409,
                                "limit_reached",
                                "The project has " + MAX_RUNNING
                                        + " eval runs and replays under way. Wait for one, or cancel it.");
                    }
                });
    }

    private static Statement insert(Evaluation.Planned planned, int total) {
        return new Statement()
                .with(
                        "added",
                        """
                insert into evaluations (id, project, kind, suite, version, revision, width, total, follows, terms)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?::text::json) on conflict do nothing returning id""",
                        planned.id(),
                        planned.project(),
                        planned.kind().label(),
                        planned.suite(),
                        planned.version(),
                        planned.revision(),
                        planned.width(),
                        total,
                        planned.follows(),
                        Json.write(planned.terms()));
    }
}
