package io.rookery.kit.telemetry;

import io.micrometer.core.instrument.Tags;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The only way for a name that an editor has chosen to become a metric's label. */
@Singleton
public class Labels {
    private static final String PROJECT = "project";

    private final int max;
    private final Map<String, NameCap> caps = new ConcurrentHashMap<>();

    Labels(@ConfigProperty(name = "rookery.metrics-max-names", defaultValue = "500") int max) {
        if (max < 0) {
            throw new IllegalArgumentException("ROOKERY_METRICS_MAX_NAMES must be 0 or more.");
        }
        this.max = max;
    }

    public Tags of(String project) {
        return Tags.of(PROJECT, shown(project));
    }

    /** The project's label, and one for something in it, such as an {@code agent}. */
    public Tags of(String project, String label, String name) {
        String owner = shown(project);
        return Tags.of(
                PROJECT,
                owner,
                label,
                owner.equals(NameCap.OTHER) ? owner : capOf(label).of(owner, name));
    }

    private String shown(String project) {
        return capOf(PROJECT).of(project, project);
    }

    private NameCap capOf(String label) {
        return caps.computeIfAbsent(label, ignored -> new NameCap(max));
    }
}
