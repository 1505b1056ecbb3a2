package io.rookery.gateway.door;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.rookery.contracts.trace.TraceParent;
import io.rookery.kit.telemetry.Tracing;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a span to each request that can start or steer a run. Reading is left out, or the console's polling would drown the rest. */
@Singleton
public class RequestSpans {
    /** Ahead of {@link PublicDoor}, so that its refusals have spans too. */
    private static final int PRIORITY = 101;

    private static final String PLACE = TraceParent.class.getName();
    private static final Set<Area> TRACED =
            EnumSet.of(Area.RUNS, Area.TOOL_CALLS, Area.CHAT, Area.OPENAI, Area.A2A, Area.AGUI, Area.MCP, Area.WIDGET);

    private final Tracing tracing;

    RequestSpans(Tracing tracing) {
        this.tracing = tracing;
    }

    /** The request's span, if it has one. */
    public static @Nullable TraceParent of(RoutingContext request) {
        return request.get(PLACE);
    }

    void install(@Observes Filters filters) {
        if (tracing.isOn()) {
            filters.register(this::trace, PRIORITY);
        }
    }

    private void trace(RoutingContext request) {
        if (request.request().method().equals(HttpMethod.POST)) {
            Area area = Area.of(HttpMethod.POST, request.normalizedPath());
            if (TRACED.contains(area)) {
                begin(request, area);
            }
        }
        request.next();
    }

    private void begin(RoutingContext request, Area area) {
        Span span = tracing.span(
                        "POST " + area.name().toLowerCase(Locale.ROOT),
                        SpanKind.SERVER,
                        TraceParent.parse(request.request().getHeader(TraceParent.HEADER)))
                .setAttribute("http.request.method", "POST")
                .setAttribute("url.scheme", request.request().scheme())
                .setAttribute("url.path", request.normalizedPath())
                .startSpan();
        request.put(PLACE, Tracing.placeOf(span));
        request.addEndHandler(end -> {
            int status = request.response().getStatusCode();
            if (request.response().headWritten()) {
                span.setAttribute("http.response.status_code", status);
            }
            if (status >= 500) {
                Tracing.markFailed(span, Integer.toString(status));
            }
            span.end();
        });
    }
}
