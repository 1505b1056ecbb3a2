package io.rookery.gateway.signin;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.ConnectionSteps;
import io.rookery.kit.client.Services;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** What a browser visits to connect an account at a tool server. The bridge does the work, and keeps the tokens. */
@Singleton
class ConnectRoutes {
    private static final Pattern ERROR_CODE = Pattern.compile("[a-z_]{1,60}");

    private final Services services;
    private final Sessions sessions;
    private final Cookies cookies;
    private final PublicAddress address;

    ConnectRoutes(Services services, Sessions sessions, Cookies cookies, PublicAddress address) {
        this.services = services;
        this.sessions = sessions;
        this.cookies = cookies;
        this.address = address;
    }

    void install(@Observes Router router) {
        router.get(ConnectionSteps.LINK + ":invitation").handler(page(this::leave));
        router.get(ConnectionSteps.CALLBACK).handler(page(this::arrive));
        router.get(ConnectionSteps.CLIENT_DOCUMENT).handler(this::describeClient);
    }

    /** A page and not a redirect, so that whoever was sent another's link sees whose it is. */
    private Uni<?> leave(RoutingContext request) {
        return ask(
                        request,
                        "visits",
                        visitor -> new ConnectionSteps.Visit(request.pathParam("invitation"), visitor.orElse(null)),
                        ConnectionSteps.Departure.class)
                .invoke(departure -> Pages.send(request, 200, Pages.toConnect(departure)));
    }

    private Uni<?> arrive(RoutingContext request) {
        HttpServerRequest http = request.request();
        String code = http.getParam("code", "");
        if (code.isEmpty()) {
            String error = http.getParam("error", "");
            throw ProblemException.invalid(
                    "The account was not connected" + (ERROR_CODE.matcher(error).matches() ? ": " + error : "")
                            + ". To try again, open the link again.");
        }
        return ask(
                        request,
                        "returns",
                        visitor -> new ConnectionSteps.Return(
                                http.getParam("state", ""), code, http.getParam("iss"), visitor.orElse(null)),
                        ConnectionSteps.Arrival.class)
                .invoke(arrival -> {
                    if (arrival.code() == null) {
                        Pages.redirect(
                                request,
                                "/projects/" + arrival.project() + "/connections?connected=" + arrival.server());
                    } else {
                        Pages.send(request, 200, Pages.toConfirm(arrival));
                    }
                });
    }

    /** An authorization server that is given this address as a client's id reads here who that client is. */
    private void describeClient(RoutingContext request) {
        String origin = address.of(request.request());
        request.response()
                .putHeader("Content-Type", "application/json")
                .end(Json.write(ConnectionSteps.clientMetadata(origin)
                        .put("client_id", origin + ConnectionSteps.CLIENT_DOCUMENT)));
    }

    private <T> Uni<T> ask(
            RoutingContext request, String step, Function<Optional<Caller>, Object> body, Class<T> answer) {
        return visitorOf(request)
                .chain(visitor -> services.bridge()
                        .call(Caller.SERVICE, HttpMethod.POST, "/internal/code-flows/" + step, body.apply(visitor)))
                .map(json -> Json.read(json.getBytes(), answer));
    }

    private Uni<Optional<Caller>> visitorOf(RoutingContext request) {
        return cookies.session(request.request())
                .map(secret -> sessions.find(secret).map(session -> Optional.of(session.caller())))
                .orElseGet(() -> Uni.createFrom().item(Optional.empty()))
                .onFailure(ProblemException::isRefusal)
                .recoverWithItem(Optional.empty());
    }

    private static Handler<RoutingContext> page(Function<RoutingContext, Uni<?>> route) {
        return Pages.route(route, Pages::alert);
    }
}
