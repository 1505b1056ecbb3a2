package io.rookery.contracts.config;

import io.rookery.contracts.http.ProblemException;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A project as it is now.
 *
 * @param id what other services file their data under: a project that is deleted and made again gets a new one
 * @param live the live revision; null until one is released
 */
public record ProjectHead(UUID id, String name, @Nullable Integer live) {
    public static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,39}");

    /** Throws a 409 problem if there is none. */
    public RevisionRef liveRevision() {
        if (live == null) {
            throw new ProblemException(
                    409, "no_live_revision", "The project has no live revision. Save or release one.");
        }
        return new RevisionRef(id, live);
    }
}
