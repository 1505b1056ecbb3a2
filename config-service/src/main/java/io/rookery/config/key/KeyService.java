package io.rookery.config.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.hibernate.reactive.panache.Panache;
import io.quarkus.runtime.Startup;
import io.rookery.config.audit.AuditLog;
import io.rookery.config.project.Changes;
import io.rookery.config.project.Projects;
import io.rookery.config.widget.WidgetKeys;
import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.identity.KeyHolder;
import io.rookery.contracts.identity.Secrets;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.time.Instant;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Issues and revokes keys, and says whom one stands for. */
@Startup
@Singleton
public class KeyService {
    private static final String PREFIX = "rk_";

    private static final int MIN_ADMIN_KEY_LENGTH = 16;

    private final Projects projects;
    private final ApiKeys keys;
    private final WidgetKeys widgetKeys;
    private final Changes changes;
    private final AuditLog audit;
    private final byte[] adminDigest;

    KeyService(
            Projects projects,
            ApiKeys keys,
            WidgetKeys widgetKeys,
            Changes changes,
            AuditLog audit,
            @ConfigProperty(name = "rookery.admin-key") String adminKey) {
        if (adminKey.strip().length() < MIN_ADMIN_KEY_LENGTH) {
            throw new IllegalArgumentException(
                    "ROOKERY_ADMIN_KEY must have at least " + MIN_ADMIN_KEY_LENGTH + " characters.");
        }
        this.projects = projects;
        this.keys = keys;
        this.widgetKeys = widgetKeys;
        this.changes = changes;
        this.audit = audit;
        this.adminDigest = Digests.sha256Hex(adminKey.strip()).getBytes(UTF_8);
    }

    public Uni<KeyHolder> holderOf(String digest) {
        if (MessageDigest.isEqual(adminDigest, digest.getBytes(UTF_8))) {
            return Uni.createFrom().item(new KeyHolder(Caller.ADMINISTRATOR, null));
        }
        return Panache.withSession(() -> keys.withDigest(digest)
                .call(keys::markUsed)
                .chain(this::holderOfRow)
                .onFailure(ProblemException::isNotFound)
                .recoverWithUni(() -> widgetKeys.holderOf(digest)));
    }

    Uni<KeyView> create(Caller caller, String projectName, KeyRequest request, @Nullable Instant latest) {
        return changes.commit(() -> projects.lock(caller, projectName), project -> {
            caller.requireOwner("create a key");
            String key = Secrets.generate(PREFIX);
            Caller holder = request.holderIn(project.id());
            return keys.persist(new ApiKey(project.id(), key, request.name(), holder, request.termsFor(holder, latest)))
                    .call(row -> audit.append(recordOf(caller, "key.created", row)))
                    .map(row -> KeyView.of(row, key));
        });
    }

    Uni<Page<KeyView>> list(Caller caller, String projectName, Paging paging) {
        return Panache.withSession(() -> projects.enter(caller, projectName)
                        .invoke(() -> caller.requireOwner("list keys"))
                        .chain(project -> keys.of(project.id(), paging)))
                .map(rows -> paging.page(rows, row -> row.id, row -> KeyView.of(row, null)));
    }

    Uni<Void> delete(Caller caller, String projectName, String id) {
        return changes.commit(() -> projects.lock(caller, projectName), project -> {
            caller.requireOwner("delete a key");
            return keys.revoke(project.id(), Ids.parse(id, "key"))
                    .chain(row -> audit.append(recordOf(caller, "key.revoked", row)));
        });
    }

    private static AuditRecord recordOf(Caller caller, String action, ApiKey key) {
        KeyView view = KeyView.of(key, null);
        AuditRecord record = AuditRecord.of(caller, key.projectId, action, key.id.toString())
                .with("user", view.user())
                .with("roles", String.join(",", view.roles()));
        return view.endUsers() == null
                ? record
                : record.with("endUserRoles", String.join(",", view.endUsers().roles()));
    }

    private Uni<KeyHolder> holderOfRow(ApiKey key) {
        return projects.findById(key.projectId)
                .onItem()
                .ifNull()
                .failWith(ApiKeys::unknown)
                .map(project -> new KeyHolder(key.holder(), project.name(), key.terms()));
    }
}
