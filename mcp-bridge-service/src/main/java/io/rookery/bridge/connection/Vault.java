package io.rookery.bridge.connection;

import io.rookery.contracts.config.DataKey;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.client.Services;
import io.rookery.kit.config.RefreshingCache;
import io.rookery.kit.crypto.Sealer;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Base64;
import java.util.UUID;

/** Gives the key that seals a project's tokens. The bridge never has the operator's encryption key itself. */
@Singleton
class Vault {
    private final RefreshingCache<UUID, Sealer> keys;

    Vault(Services services) {
        keys = new RefreshingCache<>(
                10_000,
                Duration.ofHours(1),
                project -> services.config()
                        .get(Caller.SERVICE, "/internal/projects/" + project + "/data-key", DataKey.class)
                        .map(found -> new Sealer(Base64.getDecoder().decode(found.key()))));
    }

    Uni<Sealer> of(UUID project) {
        return keys.get(project);
    }
}
