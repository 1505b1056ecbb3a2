package io.rookery.contracts.widget;

import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.EndUsers;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What makes a key a widget's: it opens that widget's routes and nothing else.
 *
 * @param administers whether it is the admin key, and not the public one
 * @param signingSecret what visitors' credentials are signed with; null if it cannot be decrypted
 */
public record WidgetTerms(
        UUID id,
        String name,
        boolean administers,
        WidgetSettings settings,
        @Nullable String signingSecret) {
    public static final String PUBLIC_PREFIX = "wk_";
    public static final String ADMIN_PREFIX = "wak_";
    public static final String BACK_END_PREFIX = "widget:";

    /** A widget is a back end of Rookery's own, and all who come through it are its end users. */
    public Caller caller(UUID project, String who, Set<String> roles, Map<String, String> attributes) {
        return new Caller(
                Caller.Kind.END_USER, BACK_END_PREFIX + name + EndUsers.SEPARATOR + who, project, roles, attributes);
    }

    @Override
    public String toString() {
        return "WidgetTerms[" + id + "]";
    }
}
