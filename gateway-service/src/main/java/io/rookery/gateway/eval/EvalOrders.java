package io.rookery.gateway.eval;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.eval.EvalOrder;
import io.rookery.contracts.eval.EvalProgress;
import io.rookery.contracts.eval.EvalStatus;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.gateway.door.Bodies;
import io.rookery.gateway.door.JsonAnswers;
import io.rookery.gateway.run.Manner;
import io.rookery.kit.client.Services;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.database.Failures;
import io.rookery.kit.http.StrictJson;
import io.rookery.kit.identity.CurrentCaller;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.time.Duration;

/** Starts eval runs and replays, and waits for them, which takes longer than one call between services may. */
@Singleton
class EvalOrders {

    private static final Duration POLL = Duration.ofMillis(250);

    private final Services services;
    private final ConfigCache config;

    EvalOrders(Services services, ConfigCache config) {
        this.services = services;
        this.config = config;
    }

    <T> Uni<Response> start(RoutingContext request, String project, String list, Class<T> type) {
        Caller caller = CurrentCaller.of(request);
        String path = "/projects/" + project + list;
        return config.enter(caller, project)
                .map(head -> new EvalOrder(
                        head,
                        request.request().getHeader("Idempotency-Key"),
                        Json.MAPPER.valueToTree(StrictJson.bind(
                                Bodies.of(request).length() == 0 ? Json.object() : Bodies.json(request), type))))
                .chain(order -> services.evals().call(caller, HttpMethod.POST, "/acting" + path, order))
                .map(answer -> Json.read(answer.getBytes(), EvalProgress.class).id())
                .chain(id -> Manner.askedBy(request) == Manner.ACKNOWLEDGE
                        ? read(caller, "/api/v1" + path + "/" + id)
                                .map(found -> Manner.acknowledge(found, "/api/v1" + path + "/" + id))
                        : awaitEnd(caller, "/acting/projects/" + project + "/evaluations/" + id)
                                // A pass may have released a revision, which the caller's next request must find.
                                .invoke(() -> config.dropProject(project))
                                .chain(() -> read(caller, "/api/v1" + path + "/" + id))
                                .map(found -> JsonAnswers.ok(found)));
    }

    /** The work outlasts a restart of eval-service, and so does the wait. */
    private Uni<Void> awaitEnd(Caller caller, String path) {
        return Multi.createBy()
                .repeating()
                .uni(() -> Failures.<EvalProgress>outlast(
                        "follow an eval run", () -> services.evals().get(caller, path, EvalProgress.class)))
                .withDelay(POLL)
                .whilst(progress -> progress.status() == EvalStatus.RUNNING)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<JsonNode> read(Caller caller, String path) {
        return services.evals().get(caller, path, JsonNode.class);
    }
}
