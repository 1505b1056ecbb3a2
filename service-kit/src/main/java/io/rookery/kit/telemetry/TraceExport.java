package io.rookery.kit.telemetry;

import static java.util.Objects.requireNonNullElseGet;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigProperties;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** The OpenTelemetry SDK, set up by the standard {@code OTEL_*} variables, for traces alone. */
final class TraceExport {
    private static final String PROTOCOL = "http/protobuf";
    private static final long FLUSH_SECONDS = 2;

    /** The SDK takes a span's id from nowhere but its generator. */
    private static final ThreadLocal<String> GIVEN_ID = new ThreadLocal<>();

    private final SdkTracerProvider provider;
    private final Tracer tracer;

    TraceExport(String service, String version) {
        Resource own = Resource.create(Attributes.of(
                AttributeKey.stringKey("service.namespace"),
                "rookery",
                AttributeKey.stringKey("service.version"),
                version,
                AttributeKey.stringKey("service.instance.id"),
                UUID.randomUUID().toString()));
        provider = AutoConfiguredOpenTelemetrySdk.builder()
                .addPropertiesSupplier(() -> Map.of(
                        "otel.service.name", service,
                        "otel.exporter.otlp.protocol", PROTOCOL,
                        // With content captured, a full queue of whole prompts would not fit the heap.
                        "otel.attribute.value.length.limit", "16384"))
                .addPropertiesCustomizer(TraceExport::forTracesOnly)
                .addResourceCustomizer((given, settings) -> own.merge(given))
                .addTracerProviderCustomizer((builder, settings) -> builder.setIdGenerator(new Ids()))
                // Its hook would run at once on SIGTERM, and lose the spans of the steps that are then finished.
                .disableShutdownHook()
                .build()
                .getOpenTelemetrySdk()
                .getSdkTracerProvider();
        tracer = provider.get("io.rookery", version);
    }

    Tracer tracer() {
        return tracer;
    }

    Span startWithId(String id, SpanBuilder builder) {
        GIVEN_ID.set(id);
        try {
            return builder.startSpan();
        } finally {
            GIVEN_ID.remove();
        }
    }

    void close() {
        provider.shutdown().join(FLUSH_SECONDS, TimeUnit.SECONDS);
    }

    private static Map<String, String> forTracesOnly(ConfigProperties settings) {
        String protocol = settings.getString(
                "otel.exporter.otlp.traces.protocol", settings.getString("otel.exporter.otlp.protocol", PROTOCOL));
        if (!protocol.equals(PROTOCOL)) {
            throw new IllegalArgumentException(
                    "OTEL_EXPORTER_OTLP_PROTOCOL must be " + PROTOCOL + ", which collectors take on port 4318.");
        }
        return Map.of("otel.metrics.exporter", "none", "otel.logs.exporter", "none");
    }

    private static final class Ids implements IdGenerator {
        @Override
        public String generateSpanId() {
            return requireNonNullElseGet(GIVEN_ID.get(), IdGenerator.random()::generateSpanId);
        }

        @Override
        public String generateTraceId() {
            return IdGenerator.random().generateTraceId();
        }
    }
}
