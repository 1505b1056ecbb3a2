package io.rookery.contracts.eval;

import io.rookery.contracts.config.RevisionRef;
import java.util.UUID;

/** In the header {@link #HEADER} of the update that completes a real run, so that a sampler need not parse the others. */
public record Completion(RevisionRef revision, UUID run, String agent) {

    public static final String HEADER = "rookery-completion";
}
