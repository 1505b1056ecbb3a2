package io.rookery.kit.outage;

import io.quarkus.arc.properties.UnlessBuildProperty;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** A route that {@link DatabaseWatch} has answered for goes on when the database is back, and has nobody left to tell. */
@UnlessBuildProperty(name = "rookery.public", stringValue = "true", enableIfMissing = true)
public class LateAnswers {

    @ServerResponseFilter
    void drop(ContainerResponseContext answer, RoutingContext request) {
        if (request.response().ended()) {
            answer.setEntity(null);
        }
    }
}
