package io.rookery.config.widget;

import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.widget.WidgetSettings;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/** A chat with one agent that other sites embed. */
@Entity
@Table(name = "widget")
public class Widget {
    @Id
    UUID id;

    UUID projectId;
    String name;

    /** In JSON. */
    String settings;

    String publicKey;
    String keyDigest;
    String adminDigest;
    Instant createdAt;

    protected Widget() {}

    Widget(UUID projectId, String name, WidgetSettings settings, String publicKey, String adminKey) {
        this.id = UUID.randomUUID();
        this.projectId = projectId;
        this.name = name;
        this.createdAt = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        this.settings = Json.write(settings);
        this.publicKey = publicKey;
        this.keyDigest = Digests.sha256Hex(publicKey);
        this.adminDigest = Digests.sha256Hex(adminKey);
    }

    WidgetSettings currentSettings() {
        return Json.read(settings, WidgetSettings.class);
    }

    void configure(WidgetSettings wanted) {
        settings = Json.write(wanted);
    }

    void usePublicKey(String key) {
        publicKey = key;
        keyDigest = Digests.sha256Hex(key);
    }

    void useAdminKey(String key) {
        adminDigest = Digests.sha256Hex(key);
    }

    AuditRecord record(Caller actor, String action) {
        WidgetSettings now = currentSettings();
        return AuditRecord.of(actor, projectId, action, name)
                .with("agent", now.agent())
                .with("origins", String.join(",", now.origins()))
                .with("anonymousRoles", String.join(",", now.roles().anonymous()))
                .with("signedRoles", String.join(",", now.roles().signed()));
    }
}
