package io.rookery.kit.telemetry;

import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The properties turn {@code LOG_FORMAT} into Quarkus's switch, which would take any unknown word for text. */
@Singleton
class LogFormat {
    void check(@Observes StartupEvent startup, @ConfigProperty(name = "log.format") Optional<String> format) {
        if (!Set.of("text", "json").contains(format.orElse("text"))) {
            throw new IllegalArgumentException("LOG_FORMAT must be text or json.");
        }
    }
}
