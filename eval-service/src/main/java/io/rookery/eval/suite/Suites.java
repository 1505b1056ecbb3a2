package io.rookery.eval.suite;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.json.StorableText;
import io.rookery.kit.database.Statement;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The table of suites. */
@Singleton
public class Suites {

    public static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");

    private static final int MAX_PER_PROJECT = 200;
    private static final String SETTINGS = "project, name, version, settings::text, case_count, updated_at";

    private final Pool database;

    /**
     * A version of a suite.
     *
     * @param suite null if it has been deleted or never was; it has its cases only where they were asked for
     */
    public record Stored(
            UUID project,
            String name,
            int version,
            @Nullable Suite suite,
            int cases,
            Instant updatedAt) {

        public Suite existing() {
            if (suite == null) {
                throw ProblemException.notFound("suite");
            }
            return suite;
        }

        public boolean gates() {
            return suite != null && suite.gate() != null;
        }
    }

    Suites(Pool database) {
        this.database = database;
    }

    /** With its cases. */
    public Uni<Stored> read(UUID project, String name) {
        return find(project, name, ", cases::text");
    }

    /** Fails with a 404 problem if there is none. */
    public Uni<Stored> settingsOf(UUID project, String name) {
        return find(project, name, "").invoke(Stored::existing);
    }

    /** Without their cases. {@code condition} is the rest of a query on {@code suites}. */
    public Uni<List<Stored>> where(String condition, @Nullable Object... values) {
        return Statement.rows(database, "select " + SETTINGS + " from suites where " + condition, values)
                .map(rows -> rows.stream().map(Suites::stored).toList());
    }

    /** Stores the version after {@code before}, unless another has been stored since. Null deletes it with its results. */
    Uni<Boolean> write(Stored before, @Nullable Suite suite) {
        List<Case> cases = suite == null ? List.of() : suite.cases();
        boolean gates = suite != null && suite.gate() != null;
        return new Statement()
                .with(
                        "written",
                        """
                        insert into suites (project, name, version, settings, cases, case_count, gates, samples, untold)
                        values (?, ?, ?, ?::text::json, ?::text::json, ?, ?, ?, ?)
                        on conflict (project, name) do update
                        set version = excluded.version, settings = excluded.settings, cases = excluded.cases, case_count = excluded.case_count,
                            gates = excluded.gates, samples = excluded.samples, untold = suites.untold or excluded.untold, updated_at = now()
                        where suites.version = excluded.version - 1 returning project, name, settings is null as deleted""",
                        before.project(),
                        before.name(),
                        before.version() + 1,
                        Statement.json(suite == null ? null : suite.as(null, null, List.of())),
                        Json.write(cases),
                        cases.size(),
                        gates,
                        suite != null && suite.online() != null,
                        gates || before.gates())
                .with(
                        "forgotten",
                        "delete from evaluations where (project, suite) = (select project, name from written where deleted)")
                .run(database, "select from written")
                .map(rows -> rows.size() > 0);
    }

    Uni<Void> requireRoom(UUID project) {
        return where("project = ? and settings is not null", project)
                .invoke(others -> {
                    if (others.size() >= MAX_PER_PROJECT) {
                        throw new ProblemException(
                                409,
                                "limit_reached",
                                "A project may have " + MAX_PER_PROJECT + " suites. Delete one first.");
                    }
                })
                .replaceWithVoid();
    }

    public Uni<Void> markTold(Stored told) {
        return Statement.rows(
                        database,
                        "update suites set untold = false where project = ? and name = ? and version = ?",
                        told.project(),
                        told.name(),
                        told.version())
                .replaceWithVoid();
    }

    private Uni<Stored> find(UUID project, String name, String more) {
        return Statement.rows(
                        database,
                        "select " + SETTINGS + more + " from suites where project = ? and name = ?",
                        project,
                        StorableText.of(name))
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(rows ->
                        rows.isEmpty() ? new Stored(project, name, 0, null, 0, Instant.EPOCH) : stored(rows.get(0)));
    }

    private static Stored stored(Row row) {
        String name = row.getString("name");
        int version = row.getInteger("version");
        String settings = row.getString("settings");
        List<Case> cases =
                row.getColumnIndex("cases") < 0 ? List.of() : List.of(Json.read(row.getString("cases"), Case[].class));
        return new Stored(
                row.getUUID("project"),
                name,
                version,
                settings == null ? null : Json.read(settings, Suite.class).as(name, version, cases),
                row.getInteger("case_count"),
                row.getOffsetDateTime("updated_at").toInstant());
    }
}
