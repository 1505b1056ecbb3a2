package io.rookery.kit.run;

import io.quarkus.arc.properties.IfBuildProperty;
import io.rookery.contracts.kafka.Topics;
import io.rookery.kit.kafka.BroadcastReadiness;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.health.api.HealthGroup;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.Readiness;

@Singleton
@Readiness
@HealthGroup("serving")
@Identifier(RunUpdates.CHANNEL)
@IfBuildProperty(name = RunUpdates.SWITCH, stringValue = "true")
class RunUpdatesReadiness extends BroadcastReadiness {
    RunUpdatesReadiness() {
        super(Topics.EVENTS);
    }
}
