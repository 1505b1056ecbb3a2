package io.rookery.runtime.spend;

import io.rookery.contracts.config.ConfigChanged;
import io.rookery.kit.database.Failures;
import io.rookery.kit.database.Statement;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.jboss.logging.Logger;

/** A change to a project may have raised a budget or mended a provider, so its postponed steps are tried again. */
@Singleton
class Resumption {
    private static final Logger LOG = Logger.getLogger(Resumption.class);

    private final Pool database;

    Resumption(Pool database) {
        this.database = database;
    }

    void changed(@Observes ConfigChanged change) {
        Failures.outlast(
                        "resume postponed steps",
                        () -> Statement.rows(
                                database,
                                "update waits set until = now() where project = ? and open and delay and until > now()",
                                change.project()))
                .subscribe()
                .with(done -> {}, failure -> LOG.error("Postponed steps were not resumed", failure));
    }
}
