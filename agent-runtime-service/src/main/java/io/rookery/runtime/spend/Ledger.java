package io.rookery.runtime.spend;

import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Usage;
import io.rookery.contracts.usage.CallRecord;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.core.state.Spend;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.SqlClient;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The table {@code model_calls}: one row for each attempt. */
public final class Ledger {
    /** What a budget counts of a row. */
    public static final String TOKENS = "(input_tokens + cached_tokens + cache_write_tokens + output_tokens)";

    /** {@link Line}s, given as one argument, as the table {@code line}. */
    static final String LINES = """
            json_to_recordset(?::text::json) as line (id uuid, at timestamptz, run uuid, session uuid, owner text, agent text, model text, shared boolean,
                status text, input bigint, cached bigint, written bigint, output bigint, reasoning bigint, cost numeric,
                estimated boolean, milliseconds int, replica text, accounts text[])""";

    private static final String INSERT = """
            insert into model_calls (project, id, at, run, session, owner, agent, model, operator_pays, status, input_tokens, cached_tokens,
                cache_write_tokens, output_tokens, reasoning_tokens, cost, estimated, milliseconds, replica, accounts)
            select ?, line.* from""" + " " + LINES;

    private Ledger() {}

    /** A row. It names a replica and accounts only while it is a reservation. */
    record Line(
            UUID id,
            Instant at,
            UUID run,
            UUID session,
            String owner,
            String agent,
            String model,
            boolean shared,
            String status,
            long input,
            long cached,
            long written,
            long output,
            long reasoning,
            @Nullable BigDecimal cost,
            boolean estimated,
            @Nullable Integer milliseconds,
            @Nullable String replica,
            @Nullable List<String> accounts) {
        static Line of(CallRecord call, @Nullable String replica, @Nullable List<String> accounts) {
            Usage usage = call.usage();
            return new Line(
                    call.id(),
                    call.at(),
                    call.run(),
                    call.session(),
                    call.user(),
                    call.agent(),
                    call.model(),
                    call.operatorPays(),
                    call.status(),
                    usage.inputTokens(),
                    usage.cachedTokens(),
                    usage.cacheWriteTokens(),
                    usage.outputTokens(),
                    usage.reasoningTokens(),
                    usage.cost(),
                    call.estimated(),
                    call.milliseconds(),
                    replica,
                    accounts);
        }
    }

    /** Adds the call to a journal's commit, whose part {@code run} has a row if that takes place. */
    public static void addTo(Statement commit, Spend.Unbooked unbooked) {
        commit.with("spent", INSERT + ", run", unbooked.project(), lineOf(unbooked));
    }

    /** For a call that is part of no commit. It can be repeated. */
    public static Uni<Void> add(SqlClient database, Spend.Unbooked unbooked) {
        return Statement.rows(
                        database,
                        INSERT
                                + " where not exists (select from model_calls c where c.project = ? and c.at = line.at and c.id = line.id)",
                        unbooked.project(),
                        lineOf(unbooked),
                        unbooked.project())
                .call(() -> Anonymity.ofLateCall(database, unbooked.project(), unbooked.call()))
                .replaceWithVoid();
    }

    private static String lineOf(Spend.Unbooked unbooked) {
        return Json.write(List.of(Line.of(unbooked.call(), null, null)));
    }

    static Statement adding(UUID project, List<Line> lines) {
        return new Statement().with("added", INSERT + " returning *", project, Json.write(lines));
    }
}
