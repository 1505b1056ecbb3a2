package io.rookery.kit.config;

import io.quarkus.arc.properties.UnlessBuildProperty;
import io.rookery.contracts.kafka.Topics;
import io.rookery.kit.kafka.BroadcastReadiness;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.health.api.HealthGroup;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.Readiness;

@Singleton
@Readiness
@HealthGroup("serving")
@Identifier(ConfigChanges.CHANNEL)
@UnlessBuildProperty(name = ConfigChanges.SWITCH, stringValue = "false", enableIfMissing = true)
class ConfigChangesReadiness extends BroadcastReadiness {
    ConfigChangesReadiness() {
        super(Topics.CONFIG);
    }
}
