package io.rookery.gateway.dialect;

import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.Runs;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.subscription.Cancellable;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** In some protocols a client's only way to say "stop" is to close the connection. */
@Singleton
public class HangUps {
    private static final Logger LOG = Logger.getLogger(HangUps.class);

    private final Runs runs;

    HangUps(Runs runs) {
        this.runs = runs;
    }

    /** A run that waits for a person spends nothing, and is left to wait. */
    public Multi<RunNews> cancelling(RoutingContext request, ExposedAgent agent, Multi<RunNews> news) {
        AtomicReference<RunNews> latest = new AtomicReference<>();
        AtomicBoolean gone = new AtomicBoolean();
        request.addEndHandler(ended -> {
            gone.set(ended.failed());
            if (gone.get()) {
                cancel(agent, latest.get());
            }
        });
        // The news is followed up to its first piece even if the client has gone, for only that names the run.
        return Multi.createFrom().emitter(client -> {
            Cancellable following = news.invoke(each -> {
                        if (latest.getAndSet(each) == null && gone.get()) {
                            cancel(agent, each);
                        }
                    })
                    .select()
                    .first(each -> !client.emit(each).isCancelled())
                    .subscribe()
                    .with(each -> {}, client::fail, client::complete);
            client.onTermination(() -> {
                if (latest.get() != null) {
                    following.cancel();
                }
            });
        });
    }

    private void cancel(ExposedAgent agent, @Nullable RunNews last) {
        if (last != null && !last.settled()) {
            UUID id = last.run().id();
            runs.cancel(agent.project(), agent.caller(), id)
                    .subscribe()
                    .with(run -> {}, failure -> LOG.warnf("Run %s goes on without its client: %s", id, failure));
        }
    }
}
