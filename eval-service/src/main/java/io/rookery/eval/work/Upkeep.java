package io.rookery.eval.work;

import io.quarkus.runtime.StartupEvent;
import io.rookery.contracts.config.ConfigChanged;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.database.Statement;
import io.rookery.kit.database.Sweeps;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Erases deleted projects, and the details of old evaluations. Their scores stay. */
@Singleton
class Upkeep {

    private static final int BATCH = 1000;

    private final Pool database;
    private final ConfigCache config;
    private final int days;
    private final Chore erasure = new Chore("erase deleted projects", this::erase);

    Upkeep(
            Pool database,
            ConfigCache config,
            @ConfigProperty(name = "rookery.retention-eval-days", defaultValue = "90") int days) {
        this.database = database;
        this.config = config;
        this.days = Sweeps.days("ROOKERY_RETENTION_EVAL_DAYS", days, 1);
    }

    void start(@Observes StartupEvent startup, Sweeps sweeps) {
        sweeps.schedule("evals", () -> erase().call(this::age));
    }

    void changed(@Observes ConfigChanged change) {
        Statement.rows(
                        database,
                        "select where exists (select from suites where project = ?) or exists (select from evaluations where project = ?)",
                        change.project(),
                        change.project())
                .subscribe()
                .with(known -> known.forEach(row -> erasure.request()), failure -> erasure.request());
    }

    private Uni<?> erase() {
        return config.deletedProjects()
                .map(deleted -> (Object) deleted.ids().toArray(UUID[]::new))
                .chain(projects -> new Statement()
                        .with("undefined", "delete from suites where project = any(?)", projects)
                        .run(database, "delete from evaluations where project = any(?)", projects));
    }

    private Uni<?> age() {
        return days == 0
                ? Uni.createFrom().voidItem()
                : Sweeps.inBatches(
                        BATCH, () -> Statement.rows(database, """
                                delete from trials where id = any (array(
                                    select id from trials where created_at < now() - make_interval(days => ?) and task is null
                                    limit ? for update skip locked)) returning 1""", days, BATCH).map(List::size));
    }
}
