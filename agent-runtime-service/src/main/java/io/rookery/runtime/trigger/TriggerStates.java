package io.rookery.runtime.trigger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.RunError;
import io.rookery.contracts.trigger.TriggerState;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.database.Statement;
import io.rookery.kit.http.Problems;
import io.rookery.kit.trigger.TriggerPolicy;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.projectfile.spec.TriggerSpec;
import io.rookery.runtime.task.Origin;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Tells editors how a project's triggers are doing, on any replica. */
@Singleton
class TriggerStates {
    private static final String RECENT = """
            select name, firing.* from unnest(?::text[]) name, lateral (
                (select task_id as id, created_at as at, status, id as run, error::text from runs
                 where project = ? and trigger = name order by position desc limit ?)
                union all select id, at, status, null, error::text from trigger_misses where project = ? and trigger = name) firing
            order by at desc""";

    private static final String UNDELIVERED = """
            select destination, count(*)::int as count, (array_agg(failure order by position desc))[1] as failure
            from outbox where project = ? and tries > 0 group by destination""";

    private final Pool database;
    private final ConfigCache config;
    private final TriggerPolicy policy;
    private final Deliveries deliveries;

    private record Facts(List<Row> firings, List<Row> undelivered) {}

    TriggerStates(Pool database, ConfigCache config, TriggerPolicy policy, Deliveries deliveries) {
        this.database = database;
        this.config = config;
        this.policy = policy;
        this.deliveries = deliveries;
    }

    /** In the order of the file. */
    Uni<List<TriggerState>> of(ProjectHead project) {
        if (project.live() == null) {
            return Uni.createFrom().item(List.of());
        }
        return config.live(project)
                .chain(file -> factsOf(project.id(), file).chain(facts -> statesOf(project, file, facts)));
    }

    private Uni<Facts> factsOf(UUID project, ProjectSpec file) {
        return Uni.combine()
                .all()
                .unis(
                        Statement.rows(
                                database,
                                RECENT,
                                file.triggers().keySet().toArray(String[]::new),
                                project,
                                Misses.KEPT,
                                project),
                        Statement.rows(database, UNDELIVERED, project))
                .with(Facts::new);
    }

    private Uni<List<TriggerState>> statesOf(ProjectHead project, ProjectSpec file, Facts facts) {
        return Multi.createFrom()
                .iterable(file.triggers().keySet())
                .map(name -> new LiveTrigger(project, file, name))
                .onItem()
                .transformToUniAndConcatenate(
                        trigger -> problemOf(trigger, facts).map(problem -> stateOf(trigger, problem, facts)))
                .collect()
                .asList();
    }

    private Uni<Optional<String>> problemOf(LiveTrigger trigger, Facts facts) {
        TriggerSpec spec = trigger.spec();
        Optional<String> refusal = policy.refusalOf(trigger.project().name(), trigger.name(), spec);
        if (refusal.isPresent() || !spec.enabled() || spec.cron() != null) {
            return Uni.createFrom().item(refusal);
        }
        if (spec.webhook() != null) {
            return deliveries
                    .secretOf(trigger, spec.webhook())
                    .replaceWith(Optional.<String>empty())
                    .onFailure(ProblemException::isRefusal)
                    .recoverWithItem(missing -> Optional.of(Problems.of(missing).detail()));
        }
        return Uni.createFrom()
                .item(firingsOf(trigger, facts)
                        .filter(firing -> firing.id().equals(Misses.SOURCE))
                        .findFirst()
                        .map(trouble -> requireNonNull(trouble.error()).message()));
    }

    private static TriggerState stateOf(LiveTrigger trigger, Optional<String> problem, Facts facts) {
        TriggerSpec spec = trigger.spec();
        TriggerSpec.Cron cron = spec.cron();
        return new TriggerState(
                trigger.name(),
                cron != null
                        ? TriggerState.TriggerKind.CRON
                        : spec.kafka() != null ? TriggerState.TriggerKind.KAFKA : TriggerState.TriggerKind.WEBHOOK,
                spec.enabled(),
                spec.description(),
                requireNonNullElse(spec.agent(), trigger.file().entryAgent()),
                sourceOf(trigger),
                cron != null && spec.enabled() && problem.isEmpty()
                        ? cron.ticks().after(Instant.now()).orElse(null)
                        : null,
                problem.orElse(null),
                Origins.routesOf(trigger).stream()
                        .map(route -> routeOf(route, facts))
                        .toList(),
                firingsOf(trigger, facts)
                        .filter(firing -> !firing.id().equals(Misses.SOURCE))
                        .limit(Misses.KEPT)
                        .toList());
    }

    private static String sourceOf(LiveTrigger trigger) {
        TriggerSpec spec = trigger.spec();
        if (spec.cron() != null) {
            return spec.cron().schedule() + " (" + spec.cron().timeZone() + ")";
        }
        return spec.kafka() != null
                ? spec.kafka().topic()
                : "/api/v1/projects/" + trigger.project().name() + "/triggers/" + trigger.name() + "/deliveries";
    }

    private static TriggerState.ResultRoute routeOf(Origin.Route route, Facts facts) {
        Optional<Row> stuck = facts.undelivered().stream()
                .filter(row -> row.getString("destination").equals(route.destination()))
                .findFirst();
        return new TriggerState.ResultRoute(
                route.carrier().replace("trigger-", ""),
                route.address(),
                stuck.map(row -> row.getInteger("count")).orElse(0),
                stuck.map(row -> row.getString("failure")).orElse(null));
    }

    private static Stream<TriggerState.Firing> firingsOf(LiveTrigger trigger, Facts facts) {
        return facts.firings().stream()
                .filter(row -> row.getString("name").equals(trigger.name()))
                .map(row -> new TriggerState.Firing(
                        row.getString("id"),
                        row.getOffsetDateTime("at").toInstant(),
                        row.getString("status"),
                        row.getUUID("run"),
                        row.getString("error") == null ? null : Json.read(row.getString("error"), RunError.class)));
    }
}
