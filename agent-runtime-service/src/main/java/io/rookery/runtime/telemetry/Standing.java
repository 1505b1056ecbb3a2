package io.rookery.runtime.telemetry;

import io.rookery.kit.database.Statement;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How much work the whole instance has in hand.
 *
 * @param parked runs that no free place would help: behind another of their session, paused, or held after a restore
 * @param outbox by carrier
 */
record Standing(
        long queued,
        double queueAge,
        long parked,
        long running,
        long waiting,
        long restored,
        Map<String, Parcels> outbox) {
    private static final String RUNS = """
            select count(*) filter (where state = 'queued') as queued, count(*) filter (where state = 'parked') as parked,
                   count(*) filter (where state = 'running') as running, count(*) filter (where state = 'waiting') as waiting,
                   coalesce(extract(epoch from now() - min(created_at) filter (where state = 'queued')), 0)::float8 as age,
                   (select count(*) from holds) as restored
            from (select created_at, case
                      when coalesce(root, id) in (select root from holds) then 'parked'
                      when not admitted and (not held or task_id is not null and project in (select project from pauses)) then 'parked'
                      else status end as state
                  from runs where ended_at is null) unended""";

    private static final String OUTBOX = """
            select carrier, count(due) as rows, count(*) - count(due) as dead,
                   coalesce(extract(epoch from now() - min(created_at) filter (where due is not null)), 0)::float8 as age
            from outbox group by carrier""";

    record Parcels(long rows, double age, long dead) {
        static final Parcels NONE = new Parcels(0, 0, 0);
    }

    static Uni<Standing> in(Pool database) {
        return Statement.rows(database, RUNS)
                .chain(runs -> Statement.rows(database, OUTBOX).map(outbox -> of(runs.get(0), outbox)));
    }

    Parcels parcelsOf(String carrier) {
        return outbox.getOrDefault(carrier, Parcels.NONE);
    }

    long deadLetters() {
        return outbox.values().stream().mapToLong(Parcels::dead).sum();
    }

    private static Standing of(Row runs, List<Row> outbox) {
        return new Standing(
                runs.getLong("queued"),
                runs.getDouble("age"),
                runs.getLong("parked"),
                runs.getLong("running"),
                runs.getLong("waiting"),
                runs.getLong("restored"),
                outbox.stream()
                        .collect(Collectors.toMap(
                                row -> row.getString("carrier"),
                                row -> new Parcels(row.getLong("rows"), row.getDouble("age"), row.getLong("dead")))));
    }
}
