package io.rookery.kit.http;

import io.rookery.contracts.http.Problem;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.kit.database.Outages;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns every failure of a request into a problem. */
public class Problems {
    private static final Logger LOG = Logger.getLogger(Problems.class);

    @ServerExceptionMapper
    Response respond(Throwable failure) {
        Problem problem = of(failure);

        return Response.status(problem.status())
                .type(Problem.MEDIA_TYPE)
                .entity(Json.bytes(problem))
                .build();
    }

    public static void send(RoutingContext request, Problem problem) {
        request.response()
                .setStatusCode(problem.status())
                .putHeader("Content-Type", Problem.MEDIA_TYPE)
                .end(Json.write(problem));
    }

    public static Problem of(Throwable failure) {
        if (failure instanceof ProblemException refusal) {
            return refusal.problem();
        }
        if (failure instanceof WebApplicationException refusal
                && refusal.getResponse().getStatus() < 500) {
            return ofStatus(refusal.getResponse().getStatus());
        }
        if (Outages.isOutage(failure)) {
            LOG.warnf("A request met an outage: %s", failure.toString());
            return Outages.OF_DATABASE;
        }
        LOG.error("A request failed", failure);
        return Problem.of(500, "internal_error", "Something went wrong in Rookery. The service's log has the cause.");
    }

    private static Problem ofStatus(int status) {
        return switch (status) {
            case 404 -> Problem.of(status, "not_found", "There is nothing at this address.");
            case 405 -> Problem.of(status, "method_not_allowed", "This address does not take this method.");
            case 406 -> Problem.of(status, "not_acceptable", "This address cannot answer in a type that Accept names.");
            case 413 -> Problem.of(status, "too_large", "The request is too large.");
            case 415 ->
                Problem.of(status, "unsupported_media_type", "Send the body with Content-Type: application/json.");
            default -> Problem.of(status, "invalid_request", "The request is malformed.");
        };
    }
}
