package io.rookery.runtime.trigger;

import io.rookery.contracts.identity.Digests;
import java.time.Instant;
import java.util.UUID;

/** One trigger's following of one schedule or topic. It lasts through the revisions that change neither. */
record Watch(UUID project, String trigger, Instant since) {
    /** The replica that would own a session of this id keeps the watch. */
    UUID id() {
        return Digests.derivedId("watch", project.toString(), trigger);
    }
}
