package io.rookery.runtime.eval;

import io.rookery.contracts.eval.Transcripts;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.run.RunRow;
import io.rookery.runtime.run.Viewer;
import io.rookery.runtime.trace.Traces;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/** Finds the conversations that eval-service scores, copies and replays. */
@Singleton
class Conversations {

    /** A message that somebody sent, and that an agent has dealt with. */
    private static final String TURN = "root is null and first_seq is not null and ended_at is not null";

    private final Pool database;
    private final Traces traces;

    Conversations(Pool database, Traces traces) {
        this.database = database;
        this.traces = traces;
    }

    /** The last turns of the run's session, up to that run, for a caller whose right to see them has been checked. */
    Uni<Transcripts.Turns> upTo(UUID project, UUID run, int limit) {
        return Statement.rows(
                        database,
                        """
                        select owner, %s from runs, (select session as its, position as last from runs where id = ? and project = ?) named
                        where session = its and position <= last and %s order by position desc limit ?""".formatted(RunRow.COLUMNS, TURN),
                        run,
                        project,
                        Math.min(limit, TurnReport.MAX_TURNS))
                .invoke(rows -> {
                    if (rows.isEmpty() || !rows.get(0).getUUID("id").equals(run)) {
                        throw ProblemException.notFound("finished run");
                    }
                    Collections.reverse(rows);
                })
                .onItem()
                .transformToMulti(rows -> Multi.createFrom().iterable(rows))
                .onItem()
                .transformToUniAndConcatenate(row -> report(project, row))
                .collect()
                .asList()
                .map(Transcripts.Turns::new);
    }

    /** Of everybody's for a reviewer, and else of the viewer's own. Calls of tool sets and built-in agents are none. */
    Uni<Transcripts.Latest> latest(Viewer viewer, int count) {
        return Statement.rows(
                        database,
                        """
                        select last.id from sessions s cross join lateral (
                            select id, position from (
                                select id, position, status from runs where session = s.id and %s and strpos(agent, ':') = 0
                                order by position limit ?) first
                            where status = 'completed' order by position desc limit 1) last
                        where project = ? and parent is null and thread is null and owner not like 'eval:%%' and (? or owner = any(?))
                        order by updated_at desc limit ?""".formatted(TURN),
                        TurnReport.MAX_TURNS,
                        viewer.project(),
                        viewer.caller().isReviewer(),
                        viewer.ownerArray(),
                        count)
                .map(rows -> new Transcripts.Latest(
                        rows.stream().map(row -> row.getUUID("id")).toList()));
    }

    private Uni<TurnReport> report(UUID project, Row row) {
        RunRow run = RunRow.of(row);
        return traces.recordingsOf(new Viewer(Caller.SERVICE, project, List.of(row.getString("owner"))), run)
                .map(recordings -> Conduct.of(run.run(), recordings));
    }
}
