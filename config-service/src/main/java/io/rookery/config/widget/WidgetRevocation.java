package io.rookery.config.widget;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Names the credential that is to be revoked, and replaced by a new one. */
public record WidgetRevocation(
        @Schema(required = true) @Nullable WidgetCredential credential) {
    public enum WidgetCredential {
        @JsonProperty("key")
        KEY,
        @JsonProperty("adminKey")
        ADMIN_KEY,
        @JsonProperty("signingSecret")
        SIGNING_SECRET
    }
}
