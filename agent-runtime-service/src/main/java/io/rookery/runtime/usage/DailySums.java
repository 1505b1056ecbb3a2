package io.rookery.runtime.usage;

import io.quarkus.runtime.StartupEvent;
import io.rookery.kit.database.Statement;
import io.rookery.kit.database.Sweeps;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.OffsetDateTime;
import java.util.UUID;

/** Sums each day of the ledger once it is over. A trigger on the ledger takes away the sums that a change outdates. */
@Singleton
class DailySums {
    /** The figures of a group of calls, in the order of the table's columns. */
    static final String OF_CALLS = """
            count(*), count(*) filter (where status not in ('completed', 'cancelled', 'open')), count(*) filter (where estimated),
            count(*) - count(cost), sum(input_tokens), sum(cached_tokens), sum(cache_write_tokens), sum(output_tokens),
            sum(reasoning_tokens), sum(cost), count(milliseconds), sum(milliseconds), max(milliseconds)""";

    static final String COLUMNS = """
            calls, failed, estimated, unpriced, input_tokens, cached_tokens, cache_write_tokens, output_tokens, reasoning_tokens,
            cost, timed, milliseconds, longest""";

    /** It leaps through the index from each day that has calls to the next. */
    private static final String UNSUMMED = """
            with recursive days as (
                (select project, date_trunc('day', at, 'UTC') as day from model_calls order by project, at limit 1)
                union all
                select next.* from days, lateral (
                    select c.project, date_trunc('day', at, 'UTC') from model_calls c
                    where (c.project, at) >= (days.project, day + interval '24 hours') order by c.project, at limit 1) next)
            select project, day from days
            where day < now() - interval '25 hours' and not exists (select from summed_days s where s.project = days.project and at = day)""";

    /** Sums that were being made while their project was erased. */
    private static final String DELETE_ORPHANS =
            "delete from summed_days s where not exists (select from model_calls where project = s.project)";

    private final Pool database;

    DailySums(Pool database) {
        this.database = database;
    }

    void start(@Observes StartupEvent startup, Sweeps sweeps) {
        sweeps.schedule(
                "days of usage",
                () -> Statement.rows(database, DELETE_ORPHANS)
                        .chain(() -> Statement.rows(database, UNSUMMED))
                        .onItem()
                        .transformToMulti(Multi.createFrom()::iterable)
                        .call(row -> sum(row.getUUID("project"), row.getOffsetDateTime("day")))
                        .onItem()
                        .ignoreAsUni());
    }

    private Uni<?> sum(UUID project, OffsetDateTime day) {
        Statement statement = new Statement().with("day", """
                insert into summed_days values (?, ?) on conflict do nothing returning *""", project, day);
        return database.withTransaction(transaction -> Statement.rows(
                        transaction, "select from pg_advisory_xact_lock(2, hashtext(?))", project.toString())
                .chain(() -> statement.run(transaction, """
                        insert into daily_sums
                        select day.project, day.at, sums.* from day, lateral (
                            select owner, agent, model, operator_pays, %s from model_calls c
                            where c.project = day.project and c.at >= day.at and c.at < day.at + interval '24 hours'
                            group by owner, agent, model, operator_pays) sums""".formatted(OF_CALLS))));
    }
}
