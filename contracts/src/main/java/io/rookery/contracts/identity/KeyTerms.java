package io.rookery.contracts.identity;

import io.rookery.contracts.widget.WidgetTerms;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a key says beyond whom it stands for.
 *
 * @param endUsers null unless it may act for end users
 * @param widget null unless it is one of a widget's two keys
 */
public record KeyTerms(
        @Nullable Instant expiresAt,
        @Nullable EndUsers endUsers,
        @Nullable WidgetTerms widget) {
    /** Tells config-service when the credential of a request ends. Only the gateway sets it. */
    public static final String EXPIRY_HEADER = "Rookery-Key-Expires";

    public static final KeyTerms NONE = new KeyTerms(null, null);

    public KeyTerms(@Nullable Instant expiresAt, @Nullable EndUsers endUsers) {
        this(expiresAt, endUsers, null);
    }

    public boolean hasExpired(Instant now) {
        return expiresAt != null && !now.isBefore(expiresAt);
    }
}
