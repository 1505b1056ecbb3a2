package io.rookery.gateway.dialect;

import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.Runs;
import io.rookery.kit.telemetry.RunLog;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.subscription.Cancellable;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jboss.logging.Logger;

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
        Consumer<Runnable> onHangUp = action -> {
            if (request.response().closed()) {
                action.run();
            }
            request.addEndHandler(ended -> {
                if (ended.failed()) {
                    action.run();
                }
            });
        };
        return cancelling(
                news,
                onHangUp,
                run -> runs.cancel(agent.project(), agent.caller(), run)
                        .subscribe()
                        .with(
                                ended -> {},
                                failure -> RunLog.about(
                                        run, () -> LOG.warnf("Run %s goes on without its client: %s", run, failure))));
    }

    static Multi<RunNews> cancelling(Multi<RunNews> news, Consumer<Runnable> onHangUp, Consumer<UUID> cancel) {
        AtomicReference<RunNews> latest = new AtomicReference<>();
        AtomicBoolean gone = new AtomicBoolean();
        Runnable stop = () -> Optional.ofNullable(latest.get())
                .filter(last -> !last.settled())
                .ifPresent(last -> cancel.accept(last.run().id()));
        onHangUp.accept(() -> {
            gone.set(true);
            stop.run();
        });
        // The news is followed up to its first piece even if the client has gone, for only that names the run.
        return Multi.createFrom().emitter(client -> {
            Cancellable following = news.invoke(each -> {
                        if (latest.getAndSet(each) == null && gone.get()) {
                            stop.run();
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
}
