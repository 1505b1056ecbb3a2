package io.rookery.runtime.usage;

import io.rookery.contracts.http.Page;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.run.Usage;
import io.rookery.contracts.usage.CallRecord;
import io.rookery.contracts.usage.UsageSummary;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Paging;
import io.rookery.kit.http.Times;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads the ledger. */
@Singleton
class UsageQueries {
    private static final int MAX_GROUPS = 20_000;

    /** The gateway holds an answer whole, and these make some 25 MB. */
    private static final int MAX_EXPORTED = 100_000;

    private static final List<String> COUNTS = List.of(
            "calls",
            "failed",
            "estimated",
            "unpriced",
            "input_tokens",
            "cached_tokens",
            "cache_write_tokens",
            "output_tokens",
            "reasoning_tokens");

    private final Pool database;

    UsageQueries(Pool database) {
        this.database = database;
    }

    Uni<List<UsageSummary>> summaries(Selection calls, List<Dimension> by) {
        String keys = Arrays.stream(Dimension.values())
                .map(dimension ->
                        (by.contains(dimension) ? dimension.text() : "null::text") + " as by_" + dimension.label())
                .collect(Collectors.joining(", "));
        String groups = by.stream().map(dimension -> "by_" + dimension.label()).collect(Collectors.joining(", "));
        String query = """
                select %s, %s, coalesce(sum(cost), 0) as known_cost,
                       case when coalesce(sum(unpriced), 0) = 0 then coalesce(sum(cost), 0) end as cost,
                       (sum(milliseconds) / nullif(sum(timed), 0))::int as mean, max(longest) as longest
                from parts %s limit %d""".formatted(
                        keys,
                        COUNTS.stream()
                                .map("coalesce(sum(%1$s), 0)::bigint as %1$s"::formatted)
                                .collect(Collectors.joining(", ")),
                        by.isEmpty() ? "" : "group by " + groups + " order by " + groups,
                        MAX_GROUPS + 1);
        return Parts.of(calls, by.stream().map(Dimension::key).toList())
                .run(database, query)
                .map(Statement::list)
                .map(rows -> {
                    if (rows.size() > MAX_GROUPS) {
                        throw ProblemException.invalid("That makes more than " + MAX_GROUPS
                                + " groups. Ask for a shorter time or fewer dimensions, or export the calls.");
                    }
                    return rows.stream().map(UsageQueries::summary).toList();
                });
    }

    /** Newest first. */
    Uni<Page<CallRecord>> calls(Selection calls, Paging paging) {
        Selection rest = paging.start(key -> before(calls, key), calls);
        return Statement.rows(
                        database,
                        """
                        select id, at, run, session, owner, agent, model, operator_pays, status, estimated, milliseconds,
                               input_tokens, cached_tokens, cache_write_tokens, output_tokens, reasoning_tokens, cost
                        from model_calls where %s order by at desc, id desc limit %d""".formatted(rest.condition(), paging.rowsToRead()),
                        rest.arguments().toArray())
                .map(rows -> paging.page(
                        rows.stream().map(UsageQueries::call).toList(),
                        call -> call.id() + " " + call.at(),
                        Function.identity()));
    }

    Uni<?> requireExportable(Selection calls) {
        return Statement.rows(
                        database,
                        "select from model_calls where %s offset %d limit 1".formatted(calls.condition(), MAX_EXPORTED),
                        calls.arguments().toArray())
                .invoke(beyond -> {
                    if (!beyond.isEmpty()) {
                        throw ProblemException.invalid("That is more than " + MAX_EXPORTED
                                + " calls. Export a shorter time with since and until, or export sums.");
                    }
                });
    }

    /** A page is read only when the one before has been taken. */
    Multi<List<CallRecord>> allCalls(Selection calls) {
        return Multi.createBy()
                .repeating()
                .uni(
                        AtomicReference<String>::new,
                        cursor -> calls(calls, new Paging(Paging.MAX_LIMIT, cursor.get()))
                                .invoke(page -> cursor.set(page.next())))
                .whilst(page -> page.next() != null)
                .map(Page::items);
    }

    private static Selection before(Selection calls, String key) {
        int space = key.indexOf(' ');
        OffsetDateTime at = Times.parse("cursor", key.substring(space + 1));
        return calls.and("at <= ? and (at < ? or id < ?)", at, at, UUID.fromString(key.substring(0, space)));
    }

    private static UsageSummary summary(Row row) {
        return new UsageSummary(
                row.getString("by_day"),
                row.getString("by_hour"),
                row.getString("by_agent"),
                row.getString("by_user"),
                row.getString("by_model"),
                row.getString("by_session"),
                row.getLong("calls"),
                row.getLong("failed"),
                row.getLong("estimated"),
                row.getLong("unpriced"),
                usage(row),
                row.getBigDecimal("known_cost"),
                row.getInteger("mean"),
                row.getInteger("longest"));
    }

    private static CallRecord call(Row row) {
        return new CallRecord(
                row.getUUID("id"),
                row.getOffsetDateTime("at").toInstant(),
                row.getUUID("run"),
                row.getUUID("session"),
                row.getString("owner"),
                row.getString("agent"),
                row.getString("model"),
                row.getBoolean("operator_pays"),
                row.getString("status"),
                usage(row),
                row.getBoolean("estimated"),
                row.getInteger("milliseconds"));
    }

    private static Usage usage(Row row) {
        return new Usage(
                row.getLong("input_tokens"),
                row.getLong("cached_tokens"),
                row.getLong("cache_write_tokens"),
                row.getLong("output_tokens"),
                row.getLong("reasoning_tokens"),
                row.getBigDecimal("cost"));
    }
}
