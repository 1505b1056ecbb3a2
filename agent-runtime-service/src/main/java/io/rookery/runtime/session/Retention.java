package io.rookery.runtime.session;

import io.quarkus.runtime.StartupEvent;
import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.database.Statement;
import io.rookery.kit.database.Sweeps;
import io.rookery.projectfile.spec.RetentionSpec;
import io.rookery.runtime.audit.AuditCarrier;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.SqlClient;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.UUID;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Deletes the sessions that have been idle for longer than their project or the operator keeps them. */
@Singleton
class Retention {
    private static final Logger LOG = Logger.getLogger(Retention.class);
    private static final int BATCH = 100;
    private static final int FEWEST_DAYS = 1;

    /** Skips through the index from project to project, and so reads one entry for each. */
    private static final String PROJECTS = """
            with recursive oldest (project, updated_at) as (
                (select project, updated_at from sessions where parent is null order by project, updated_at limit 1)
                union all
                select later.* from oldest, lateral (
                    select project, updated_at from sessions where parent is null and project > oldest.project
                    order by project, updated_at limit 1) later)
            select project from oldest where updated_at < now() - make_interval(days => ?)""";

    /** Nothing is unfinished or recent in the session {@code s}, in the sessions that its mail began, or in that mail. */
    private static final String IDLE = """
            updated_at < (select at from cutoff)
            and not exists (
                select from runs where session = any (s.id || array(select id from sessions where parent = s.id))
                    and (ended_at is null or ended_at >= (select at from cutoff)))
            and not exists (select from mail where home = s.id and (due or sent_at >= (select at from cutoff)))
            """;

    private final Pool database;
    private final ConfigCache config;
    private final Removal removal;
    private final int operatorsDays;
    private final int evalDays;

    /** {@code owner} is null for everybody's sessions. */
    private record Limit(UUID project, @Nullable String owner, int days) {}

    Retention(
            Pool database,
            ConfigCache config,
            Removal removal,
            @ConfigProperty(name = "rookery.retention-session-days", defaultValue = "0") int days,
            @ConfigProperty(name = "rookery.retention-eval-days", defaultValue = "90") int evalDays) {
        this.evalDays = Sweeps.days("ROOKERY_RETENTION_EVAL_DAYS", evalDays, FEWEST_DAYS);
        this.database = database;
        this.config = config;
        this.removal = removal;
        this.operatorsDays = Sweeps.days("ROOKERY_RETENTION_SESSION_DAYS", days, FEWEST_DAYS);
    }

    void start(@Observes StartupEvent startup, Sweeps sweeps) {
        sweeps.schedule("sessions", this::round);
    }

    private Uni<Void> round() {
        return Statement.rows(database, PROJECTS, FEWEST_DAYS)
                .onItem()
                .transformToMulti(rows -> Multi.createFrom().iterable(rows))
                .call(row -> sweep(row.getUUID("project")))
                .onItem()
                .ignoreAsUni();
    }

    /** Never fails, so that one project holds up no other. */
    private Uni<Integer> sweep(UUID project) {
        return config.project(project)
                .chain(this::daysOf)
                .chain(days -> expire(new Limit(project, null, days)))
                .call(() -> expire(new Limit(project, Caller.SUITES, evalDays)))
                .onFailure(failure -> !ProblemException.isNotFound(failure))
                .invoke(failure -> LOG.warnf(
                        "Old sessions of project %s wait for the next round: %s", project, failure.toString()))
                .onFailure()
                .recoverWithItem(0);
    }

    private Uni<Integer> expire(Limit limit) {
        return limit.days() == 0
                ? Uni.createFrom().item(0)
                : Sweeps.inBatches(BATCH, () -> database.withTransaction(transaction -> expire(transaction, limit)));
    }

    /** 0 is for ever. */
    private Uni<Integer> daysOf(ProjectHead project) {
        return project.live() == null
                ? Uni.createFrom().item(operatorsDays)
                : config.live(project).map(spec -> shorter(spec.retention()));
    }

    private int shorter(@Nullable RetentionSpec own) {
        Integer days = own == null ? null : own.sessionDays();
        if (days == null) {
            return operatorsDays;
        }
        return operatorsDays == 0 ? days : Math.min(days, operatorsDays);
    }

    // A run or mail is accepted only under a lock on its session. So once the sessions are locked, a further statement
    // sees all that was accepted for them; the one that takes the locks may not.
    private Uni<Integer> expire(SqlClient transaction, Limit limit) {
        return lockIdle(transaction, limit)
                .call(locked ->
                        Statement.rows(transaction, "select from sessions where parent = any(?) for update", locked))
                .chain(locked -> removal.remove(
                        transaction,
                        withCutoff(limit.days())
                                .with(
                                        "chosen",
                                        "select id, project from sessions s where id = any(?) and " + IDLE,
                                        locked)))
                .call(count -> record(transaction, limit.project(), limit.days(), count));
    }

    /** Replicas that sweep at the same time take different sessions. Gives an array of ids. */
    private static Uni<Object> lockIdle(SqlClient transaction, Limit limit) {
        String owned = limit.owner() == null ? "?::text is null" : "owner = ? and thread is null";
        return withCutoff(limit.days())
                .run(
                        transaction,
                        "select id from sessions s where project = ? and " + owned + " and parent is null and " + IDLE
                                + "order by updated_at limit ? for update skip locked",
                        limit.project(),
                        limit.owner(),
                        BATCH)
                .map(rows -> Statement.list(rows).stream()
                        .map(row -> row.getUUID("id"))
                        .toArray(UUID[]::new));
    }

    private static Statement withCutoff(int days) {
        return new Statement().with("cutoff", "select now() - make_interval(days => ?) as at", days);
    }

    private static Uni<?> record(SqlClient transaction, UUID project, int days, int count) {
        AuditRecord record = AuditRecord.of(Caller.SERVICE, project, "sessions.expired", null)
                .with("count", Integer.toString(count))
                .with("days", Integer.toString(days));
        return AuditCarrier.addTo(new Statement().with("expired", "select where ?", count > 0), "expired", record)
                .run(transaction, "select");
    }
}
