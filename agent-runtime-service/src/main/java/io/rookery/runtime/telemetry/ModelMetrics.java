package io.rookery.runtime.telemetry;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.rookery.contracts.run.Usage;
import io.rookery.kit.telemetry.Labels;
import jakarta.inject.Singleton;
import java.time.Duration;

@Singleton
class ModelMetrics {
    private final MeterRegistry meters;
    private final Labels labels;
    private final Meter.MeterProvider<Timer> firstTokens;
    private final Meter.MeterProvider<Timer> calls;

    ModelMetrics(MeterRegistry meters, Labels labels) {
        this.meters = meters;
        this.labels = labels;
        firstTokens = Timer.builder("rookery.model.first.token")
                .serviceLevelObjectives(Buckets.ofSeconds(0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64))
                .withRegistry(meters);
        calls = Timer.builder("rookery.model.call")
                .serviceLevelObjectives(Buckets.ofSeconds(0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 180))
                .withRegistry(meters);
    }

    void count(String project, ModelAttempt attempt) {
        Tags model = labels.of(project, "model", attempt.model());
        calls.withTags(model).record(Duration.between(attempt.start(), attempt.end()));
        if (attempt.firstToken() != null) {
            firstTokens.withTags(model).record(Duration.between(attempt.start(), attempt.firstToken()));
        }
        if (attempt.hasFailed()) {
            meters.counter("rookery.model.errors", model.and("code", attempt.status()))
                    .increment();
        }
        Usage usage = attempt.usage();
        if (usage != null) {
            countTokens(model, "input", usage.inputTokens());
            countTokens(model, "cache_read", usage.cachedTokens());
            countTokens(model, "cache_write", usage.cacheWriteTokens());
            countTokens(model, "output", usage.outputTokens());
            if (usage.cost() != null) {
                meters.counter("rookery.cost", model).increment(usage.cost().doubleValue());
            }
        }
    }

    private void countTokens(Tags model, String type, long tokens) {
        if (tokens > 0) {
            meters.counter("rookery.tokens", model.and("type", type)).increment((double) tokens);
        }
    }
}
