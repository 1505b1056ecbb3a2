package io.rookery.gateway.door;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.kit.loop.Contexts;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a request from outlasting its credential. While a stream is open or a call waits, the door is asked again and
 * again whom the request stands for, which it mostly knows from memory. All of this runs on the request's context.
 */
final class CredentialWatch {
    private static final long PERIOD_MILLIS = 500;

    private final RoutingContext request;
    private final Context context;
    private final Caller admitted;
    private final Supplier<Uni<Void>> identify;

    private long timer;
    private boolean over;

    private CredentialWatch(RoutingContext request, Supplier<Uni<Void>> identify) {
        this.request = request;
        this.context = request.vertx().getOrCreateContext();
        this.admitted = CurrentCaller.of(request);
        this.identify = identify;
    }

    /** {@code identify} sets the request's caller anew or fails. */
    static void begin(RoutingContext request, Supplier<Uni<Void>> identify) {
        if (PublicDoor.holderOf(request).isPresent()) {
            CredentialWatch watch = new CredentialWatch(request, identify);
            watch.schedule();
            request.addEndHandler(ended -> watch.stop());
        }
    }

    private void schedule() {
        timer = request.vertx().setTimer(PERIOD_MILLIS, ignored -> check());
    }

    private void stop() {
        over = true;
        request.vertx().cancelTimer(timer);
    }

    private void check() {
        Uni.createFrom()
                .deferred(identify::get)
                .invoke(this::requireSameRights)
                .emitOn(Contexts.inTurn(context))
                .subscribe()
                .with(valid -> conclude(null), this::conclude);
    }

    private void requireSameRights() {
        Caller now = CurrentCaller.of(request);
        if (now.kind() != admitted.kind()
                || !Objects.equals(now.project(), admitted.project())
                || !now.roles().containsAll(admitted.roles())) {
            throw new ProblemException(403, "forbidden", "You lost a role while this request was open.");
        }
    }

    private void conclude(@Nullable Throwable failure) {
        HttpServerResponse response = request.response();
        if (over || response.ended() || response.closed() || isPassedOn()) {
            return;
        }
        // An outage is no verdict, and ends nothing.
        if (failure == null || !ProblemException.isRefusal(failure)) {
            schedule();
        } else {
            // Cut off and not answered: the route stops as if its client had left, and the client is told why when it
            // comes back.
            response.reset();
        }
    }

    /** The services are acting on such a call, perhaps by deleting this very key. It must finish, and its answer is owed. */
    private boolean isPassedOn() {
        Area area = PublicDoor.areaOf(request);
        boolean isErasure =
                area == Area.PERSONAL_DATA && request.request().method().equals(HttpMethod.DELETE);
        return (area == Area.CONFIG || area == Area.RUNTIME || area == Area.EVALS || isErasure)
                && request.request().isEnded();
    }
}
