package io.rookery.runtime.backlog;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.json.StorableText;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Paging;
import io.rookery.kit.http.Problems;
import io.rookery.kit.http.Times;
import io.rookery.runtime.intake.Arrival;
import io.rookery.runtime.run.Forks;
import io.rookery.runtime.run.RunRow;
import io.rookery.runtime.run.Stops;
import io.rookery.runtime.task.Origin;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cancels or retries the tasks that match a filter. Either can be repeated. */
@Singleton
class BulkActions {
    private static final int CANCELLED_AT_ONCE = 5000;
    private static final int RETRIED_AT_ONCE = 1000;
    /** Leaves most of the pool's connections to others. */
    private static final int SIDE_BY_SIDE = 3;

    private static final List<String> UNENDED = List.of("queued", "running", "waiting");

    /** A task that has ended can have left mail behind, which works on its account. */
    private static final String AT_WORK =
            "(ended_at is null or exists (select from runs mailed where mailed.root = runs.id and mailed.ended_at is null))";

    private final Pool database;
    private final Stops stops;
    private final Forks forks;

    BulkActions(Pool database, Stops stops, Forks forks) {
        this.database = database;
        this.stops = stops;
        this.forks = forks;
    }

    Uni<BulkResult> cancel(UUID project, RunFilter filter) {
        if (filter.error() != null || (filter.status() != null && !UNENDED.contains(filter.status()))) {
            throw ProblemException.invalid("Only tasks that have not ended can be cancelled: status must be one of "
                    + String.join(", ", UNENDED) + ", and error left out.");
        }
        return forEach(project, filter, AT_WORK, CANCELLED_AT_ONCE, row -> stops.cancel(row.getUUID("id")));
    }

    Uni<BulkResult> retry(ProjectHead project, RunFilter filter) {
        if (filter.status() != null && !filter.status().equals("failed")) {
            throw ProblemException.invalid("Only failed tasks can be retried, so status must be failed or left out.");
        }
        return forEach(
                project.id(), filter, "status = 'failed' and not retried", RETRIED_AT_ONCE, row -> retry(project, row));
    }

    // If the mark is lost, the next retry finds its run stored already.
    private Uni<Void> retry(ProjectHead project, Row task) {
        return Statement.rows(
                        database,
                        "select result_topic, task_id, origin::text, " + RunRow.COLUMNS + " from runs where id = ?",
                        task.getUUID("id"))
                .map(rows -> rows.stream().findFirst().orElseThrow(() -> ProblemException.notFound("run")))
                .call(row -> forks.retry(project, RunRow.of(row), replyTo(row)))
                .call(() -> Statement.rows(database, "update runs set retried = true where id = ?", task.getUUID("id")))
                .replaceWithVoid();
    }

    private static Arrival.ReplyTo replyTo(Row task) {
        String origin = task.getString("origin");
        return new Arrival.ReplyTo(
                task.getString("result_topic"),
                task.getString("task_id"),
                origin == null ? null : Json.read(origin, Origin.class));
    }

    /** Newest first, so that cancelling those at work does not start those that are to be cancelled next. */
    private Uni<BulkResult> forEach(
            UUID project, RunFilter filter, String condition, int most, Function<Row, Uni<Void>> action) {
        Paging paging = new Paging(most, filter.cursor());
        return Statement.rows(
                        database,
                        """
                        select id, position from runs
                        where project = ? and owner = ? and position < ? and task_id is not null and %s
                          and status = coalesce(?, status) and agent = coalesce(?, agent) and revision = coalesce(?, revision)
                          and coalesce(error ->> 'code', '') = coalesce(?, error ->> 'code', '')
                          and created_at >= coalesce(?, created_at) and created_at < coalesce(?::timestamptz, 'infinity')
                        order by position desc limit ?""".formatted(condition),
                        project,
                        Caller.TASKS,
                        paging.start(Long::parseLong, Long.MAX_VALUE),
                        filter.status(),
                        text(filter.agent()),
                        filter.revision(),
                        text(filter.error()),
                        filter.since() == null ? null : Times.parse("since", filter.since()),
                        filter.until() == null ? null : Times.parse("until", filter.until()),
                        paging.rowsToRead())
                .map(rows -> paging.page(rows, row -> row.getLong("position"), Function.identity()))
                .chain(page -> refusals(page.items(), action)
                        .map(refusals -> new BulkResult(
                                page.items().size() - refusals.size(),
                                refusals.size(),
                                refusals.stream().findFirst().orElse(null),
                                page.next())));
    }

    private static Uni<List<String>> refusals(List<Row> tasks, Function<Row, Uni<Void>> action) {
        return Multi.createFrom()
                .iterable(tasks)
                .onItem()
                .transformToUni(task -> action.apply(task)
                        .chain(() -> Uni.createFrom().<String>nullItem())
                        .onFailure(ProblemException::isRefusal)
                        .recoverWithItem(refusal -> Problems.of(refusal).detail()))
                .merge(SIDE_BY_SIDE)
                .collect()
                .asList();
    }

    private static @Nullable String text(@Nullable String value) {
        return value == null ? null : StorableText.of(value);
    }
}
