package io.rookery.kit.telemetry;

import io.rookery.kit.config.ConfigCache;
import jakarta.inject.Singleton;
import java.util.UUID;
import java.util.function.Consumer;

/** Work knows its project by id, and operators know it by name. */
@Singleton
public class ProjectNames {
    private final ConfigCache config;

    ProjectNames(ConfigCache config) {
        this.config = config;
    }

    /** Runs {@code use} at once if the name is known, and else later. Neither a delay nor an exception reaches the caller. */
    public void use(UUID project, Consumer<String> use) {
        config.nameOf(project)
                .onFailure()
                .recoverWithItem(NameCap.OTHER)
                .subscribe()
                .with(use);
    }
}
