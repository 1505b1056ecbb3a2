package io.rookery.kit.telemetry;

import static java.util.Objects.requireNonNull;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.quarkus.runtime.Startup;
import io.rookery.contracts.trace.TraceParent;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/**
 * Makes OpenTelemetry spans, if the operator has named an endpoint. There is no current span: each names its parent.
 * Ask {@link #isOn} or {@link #records} first, for without an endpoint none of the SDK is even loaded.
 */
@Startup
@Singleton
public class Tracing {
    private final @Nullable TraceExport export;
    private final boolean capturesContent;

    Tracing(
            @ConfigProperty(name = "quarkus.application.name") String service,
            @ConfigProperty(name = "quarkus.application.version") String version,
            @ConfigProperty(name = "otel.instrumentation.genai.capture-message-content", defaultValue = "false")
                    String capturesContent) {
        boolean wanted = Stream.of("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
                        .map(System::getenv)
                        .anyMatch(endpoint -> endpoint != null && !endpoint.isBlank())
                && !Boolean.parseBoolean(System.getenv("OTEL_SDK_DISABLED"));
        this.export = wanted ? new TraceExport(service, version) : null;
        this.capturesContent = Boolean.parseBoolean(capturesContent);
    }

    public boolean isOn() {
        return export != null;
    }

    /** Whether spans below this one are wanted. */
    public boolean records(@Nullable TraceParent parent) {
        return isOn() && parent != null && parent.sampled();
    }

    /** Whether spans may hold what users, models and tools have said. */
    public boolean capturesContent() {
        return capturesContent;
    }

    /** Without a parent, it begins a trace. */
    public SpanBuilder span(String name, SpanKind kind, @Nullable TraceParent parent) {
        SpanBuilder builder = requireNonNull(export).tracer().spanBuilder(name).setSpanKind(kind);
        return parent == null
                ? builder.setNoParent()
                : builder.setParent(Context.root()
                        .with(Span.wrap(SpanContext.createFromRemoteParent(
                                parent.trace(),
                                parent.span(),
                                parent.sampled() ? TraceFlags.getSampled() : TraceFlags.getDefault(),
                                TraceState.getDefault()))));
    }

    /** For a span that others have already named as their parent. */
    public Span startAs(TraceParent place, SpanBuilder builder) {
        return requireNonNull(export).startWithId(place.span(), builder);
    }

    public static TraceParent placeOf(Span span) {
        SpanContext context = span.getSpanContext();
        return new TraceParent(context.getTraceId(), context.getSpanId(), context.isSampled());
    }

    /** Only the code: an error's message may quote what was said. */
    public static void markFailed(Span span, String code) {
        span.setAttribute("error.type", code).setStatus(StatusCode.ERROR);
    }

    @PreDestroy
    void stop() {
        if (export != null) {
            export.close();
        }
    }
}
