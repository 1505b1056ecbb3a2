package io.rookery.runtime.telemetry;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.rookery.contracts.run.Usage;
import io.rookery.kit.telemetry.Tracing;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.model.ModelRequest;
import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.step.StepCall;
import io.rookery.runtime.trace.Label;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends a span for each attempt at a model call, by the GenAI conventions. */
@Singleton
class ModelSpans {
    /** The operator's providers that the conventions spell differently. */
    private static final Map<String, String> PROVIDERS = Map.of(
            "azure", "azure.ai.openai",
            "bedrock", "aws.bedrock",
            "gemini", "gcp.gemini",
            "vertex", "gcp.vertex_ai",
            "xai", "x_ai");

    private final Tracing tracing;

    ModelSpans(Tracing tracing) {
        this.tracing = tracing;
    }

    void send(String project, StepCall call, ModelRequest request, ModelAttempt attempt, @Nullable Outcome outcome) {
        RunState run = call.run();
        if (!tracing.records(run.assignment().trace())) {
            return;
        }
        Endpoint target = attempt.target();
        String model = target == null ? attempt.model() : target.model();
        String provider = target == null ? attempt.model() : target.provider();
        Span span = tracing.span("chat " + model, SpanKind.CLIENT, Places.above(run, call.step()))
                .setStartTimestamp(attempt.start())
                .setAllAttributes(SpanContent.idsOf(run.assignment()))
                .setAttribute("gen_ai.operation.name", "chat")
                .setAttribute("gen_ai.provider.name", PROVIDERS.getOrDefault(provider, provider))
                .setAttribute("gen_ai.request.model", model)
                .setAttribute("gen_ai.request.stream", true)
                .setAttribute("gen_ai.agent.name", run.agentOf(call.step()))
                .setAttribute("rookery.project", project)
                .setAttribute(
                        "rookery.purpose",
                        Label.of(run, call.step()).orElseThrow().name())
                .setAttribute("rookery.dispatch", call.step().tries())
                .setAttribute("rookery.status", attempt.hasFailed() ? "failed" : attempt.status())
                .startSpan();
        if (attempt.firstToken() != null) {
            span.setAttribute(
                    "gen_ai.response.time_to_first_chunk",
                    Duration.between(attempt.start(), attempt.firstToken()).toNanos() / 1e9);
        }
        if (attempt.usage() != null) {
            addUsage(span, attempt.usage());
        }
        if (attempt.hasFailed()) {
            Tracing.markFailed(span, attempt.status());
        }
        if (tracing.capturesContent()) {
            SpanContent.addModelCall(span, request, outcome);
        }
        span.end(attempt.end());
    }

    private static void addUsage(Span span, Usage usage) {
        span.setAttribute("gen_ai.usage.input_tokens", usage.allInputTokens())
                .setAttribute("gen_ai.usage.cache_read.input_tokens", usage.cachedTokens())
                .setAttribute("gen_ai.usage.cache_write.input_tokens", usage.cacheWriteTokens())
                .setAttribute("gen_ai.usage.output_tokens", usage.outputTokens())
                .setAttribute("gen_ai.usage.reasoning.output_tokens", usage.reasoningTokens());
        if (usage.cost() != null) {
            span.setAttribute("rookery.cost", usage.cost().doubleValue());
        }
    }
}
