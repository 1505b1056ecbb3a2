package io.rookery.gateway.rpc;

import io.rookery.gateway.door.Bodies;
import io.rookery.gateway.door.JsonAnswers;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Reads a request's body as a call, and answers what is wrong with it in JSON-RPC's shape. */
public final class RpcRoute {
    private RpcRoute() {}

    /** {@code statusOf} gives the HTTP status of an error, on which protocols disagree. */
    public static Uni<Response> serve(
            RoutingContext request, ToIntFunction<RpcError> statusOf, Function<RpcCall, Uni<Response>> handler) {
        Bodies.requireJson(request);
        RpcCall call;
        try {
            call = RpcCall.read(Bodies.of(request).getBytes());
        } catch (RpcError error) {
            return Uni.createFrom()
                    .item(JsonAnswers.of(statusOf.applyAsInt(error), error.answering(null))
                            .build());
        }
        return Uni.createFrom()
                .deferred(() -> handler.apply(call))
                .onFailure()
                .transform(RpcError::of)
                .onFailure(RpcError.class)
                .recoverWithItem(error -> JsonAnswers.of(statusOf.applyAsInt(error), error.answering(call.id()))
                        .build());
    }
}
