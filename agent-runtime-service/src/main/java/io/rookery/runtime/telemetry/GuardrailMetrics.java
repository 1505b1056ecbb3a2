package io.rookery.runtime.telemetry;

import io.micrometer.core.instrument.MeterRegistry;
import io.rookery.kit.telemetry.Labels;
import io.rookery.kit.telemetry.ProjectNames;
import io.rookery.projectfile.spec.GuardrailSpec;
import io.rookery.runtime.core.guardrail.Finding;
import jakarta.inject.Singleton;
import java.util.UUID;

@Singleton
public class GuardrailMetrics {
    private final MeterRegistry meters;
    private final Labels labels;
    private final ProjectNames projects;

    GuardrailMetrics(MeterRegistry meters, Labels labels, ProjectNames projects) {
        this.meters = meters;
        this.labels = labels;
        this.projects = projects;
    }

    public void count(UUID project, Finding hit) {
        projects.use(
                project,
                name -> meters.counter(
                                "rookery.guardrail.hits",
                                labels.of(name)
                                        .and(
                                                "check",
                                                GuardrailSpec.written(hit.check()),
                                                "action",
                                                GuardrailSpec.written(hit.action())))
                        .increment());
    }
}
