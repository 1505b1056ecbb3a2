package io.rookery.runtime.trigger;

import io.quarkus.runtime.StartupEvent;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.json.StorableText;
import io.rookery.contracts.run.RunError;
import io.rookery.kit.database.Statement;
import io.rookery.kit.database.Sweeps;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps, for editors to look at, the last few things that became no run. A reason may quote what came, so none is kept for long. */
@Singleton
class Misses {
    static final String REJECTED = "rejected";
    static final String SKIPPED = "skipped";
    static final int KEPT = 10;

    /** The id under which a trigger notes that it cannot read its topic. No task has it. */
    static final String SOURCE = "";

    private final Pool database;

    Misses(Pool database) {
        this.database = database;
    }

    void start(@Observes StartupEvent startup, Sweeps sweeps) {
        sweeps.schedule(
                "misses of triggers",
                () -> Statement.rows(
                        database,
                        "delete from trigger_misses where at < now() - interval '1 day' and id <> ?",
                        SOURCE));
    }

    Uni<Void> note(LiveTrigger trigger, String id, String status, RunError error) {
        UUID project = trigger.project().id();
        String stored = StorableText.of(id);
        return new Statement()
                .with("dropped", """
                        delete from trigger_misses where (project, trigger, id) in (
                            select project, trigger, id from trigger_misses where project = ? and trigger = ? and id not in (?, ?)
                            order by at desc offset ? for update skip locked)""", project, trigger.name(), stored, SOURCE, KEPT - 1)
                .run(database, """
                        insert into trigger_misses (project, trigger, id, status, error) values (?, ?, ?, ?, ?::text::json)
                        on conflict (project, trigger, id) do update set at = now(), status = excluded.status, error = excluded.error""", project, trigger.name(), stored, status, Json.write(error))
                .replaceWithVoid();
    }

    /** Null says that the source is in order. */
    Uni<Void> noteSource(LiveTrigger trigger, @Nullable String trouble) {
        return trouble != null
                ? note(trigger, SOURCE, SKIPPED, new RunError("unreadable", trouble))
                : Statement.rows(
                                database,
                                "delete from trigger_misses where project = ? and trigger = ? and id = ?",
                                trigger.project().id(),
                                trigger.name(),
                                SOURCE)
                        .replaceWithVoid();
    }
}
