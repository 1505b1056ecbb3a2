package io.rookery.gateway.dialect;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.run.OnBusy;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunRequest;
import io.rookery.gateway.door.RequestSpans;
import io.rookery.gateway.signin.PublicAddress;
import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.RunOrders;
import io.rookery.kit.run.Runs;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Starts runs in sessions that go on from one request to the next. */
@Singleton
public class Turns {
    private final Runs runs;
    private final PublicAddress address;

    Turns(Runs runs, PublicAddress address) {
        this.runs = runs;
        this.address = address;
    }

    /** Refuses a message that would queue behind a request to a person: its client would hear nothing, perhaps for days. */
    public Multi<RunNews> start(RoutingContext request, ExposedAgent agent, RunRequest wanted, @Nullable String key) {
        UUID repeated = key == null ? null : RunOrders.runOf(agent.project().id(), agent.caller(), key);
        return blocker(agent, wanted)
                .invoke(waiting -> waiting.filter(run -> !run.id().equals(repeated))
                        .ifPresent(run -> {
                            throw new ProblemException(
                                    409,
                                    "session_busy",
                                    "Run " + run.id()
                                            + " of this conversation must be answered or cancelled first, such as at "
                                            + Notices.link(address.of(request.request()), agent.project(), run) + "\n"
                                            + Notices.of(run.waitingFor()));
                        }))
                .onItem()
                .transformToMulti(
                        free -> runs.start(agent.project(), agent.caller(), wanted, key, RequestSpans.of(request)));
    }

    private Uni<Optional<Run>> blocker(ExposedAgent agent, RunRequest wanted) {
        return RunOrders.sessionNamedIn(agent.project().id(), agent.caller(), wanted)
                .filter(session -> agent.spec().onBusy() == OnBusy.QUEUE)
                .map(session -> runs.waitingIn(agent.project(), agent.caller(), session))
                .orElseGet(() -> Uni.createFrom().item(Optional.empty()));
    }
}
