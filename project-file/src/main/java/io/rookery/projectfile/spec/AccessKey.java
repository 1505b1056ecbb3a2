package io.rookery.projectfile.spec;

import org.jspecify.annotations.Nullable;

/** AWS credentials. Each part may refer to secrets. Only temporary ones have a {@code sessionToken}. */
public record AccessKey(String id, String secret, @Nullable String sessionToken) {

    /** Leaves out the credentials. */
    @Override
    public String toString() {
        return "AccessKey";
    }
}
