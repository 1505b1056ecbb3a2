package io.rookery.gateway.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.smallrye.openapi.runtime.OpenApiConstants;
import io.quarkus.smallrye.openapi.runtime.OpenApiDocumentService;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.kit.client.ServiceClient;
import io.rookery.kit.client.Services;
import io.rookery.kit.http.Problems;
import io.smallrye.mutiny.Uni;
import io.smallrye.openapi.runtime.io.Format;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Serves the merged document in place of the gateway's own, at the address where Swagger UI looks for it. */
@Singleton
class OpenApiRoute {
    private static final String PATH = "/q/openapi";
    private static final int BEFORE_THE_FRAMEWORK = -1;

    private final OpenApiDocumentService own;
    private final Services services;

    OpenApiRoute(OpenApiDocumentService own, Services services) {
        this.own = own;
        this.services = services;
    }

    void install(@Observes Router router) {
        router.route(PATH).order(BEFORE_THE_FRAMEWORK).handler(this::serve);
    }

    private void serve(RoutingContext request) {
        Uni.combine()
                .all()
                .unis(
                        documentOf(services.config()),
                        documentOf(services.runtime()),
                        documentOf(services.bridge()),
                        documentOf(services.evals()))
                .with(this::merge)
                .subscribe()
                .with(
                        document -> request.response()
                                .putHeader("Content-Type", "application/json")
                                .end(Json.write(document)),
                        failure -> Problems.send(request, Problems.of(failure)));
    }

    private JsonNode merge(JsonNode config, JsonNode runtime, JsonNode bridge, JsonNode evals) {
        byte[] gateway = own.getDocument(OpenApiConstants.DEFAULT_DOCUMENT_NAME, Format.JSON);
        return new MergedDocument()
                .add("Gateway", Json.read(gateway, JsonNode.class))
                .add("Runtime", runtime)
                .add("Config", config)
                .add("Bridge", bridge)
                .add("Eval", evals)
                .json();
    }

    private static Uni<JsonNode> documentOf(ServiceClient service) {
        return service.get(Caller.SERVICE, PATH + "?format=json", JsonNode.class);
    }
}
