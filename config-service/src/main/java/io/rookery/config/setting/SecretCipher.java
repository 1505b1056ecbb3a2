package io.rookery.config.setting;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.Startup;
import io.rookery.contracts.identity.Digests;
import io.rookery.kit.crypto.Sealer;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Seals secrets under the operator's keys, each for its project and name. */
@Startup
@Singleton
class SecretCipher {
    private static final int KEY_ID_LENGTH = 12;

    private final Map<String, Sealer> keys = new HashMap<>();

    /** Of the key that seals. The others only open. */
    private final String keyId;

    SecretCipher(
            @ConfigProperty(name = "rookery.encryption-key") String encodedKey,
            @ConfigProperty(name = "rookery.other-encryption-keys") Optional<List<String>> otherKeys) {
        keyId = add("ROOKERY_ENCRYPTION_KEY", encodedKey);
        otherKeys.orElse(List.of()).forEach(other -> add("Each of ROOKERY_OTHER_ENCRYPTION_KEYS", other));
    }

    String keyId() {
        return keyId;
    }

    Secret seal(UUID project, String name, String value) {
        return new Secret(project, name, keyId, requireNonNull(keys.get(keyId)).seal(project + "/" + name, value));
    }

    /** Empty if the secret was sealed under a key that is not here, or has been tampered with. */
    Optional<String> open(Secret secret) {
        return Optional.ofNullable(keys.get(secret.keyId))
                .flatMap(key -> key.open(secret.projectId + "/" + secret.name, secret.ciphertext));
    }

    private String add(String setting, String encodedKey) {
        byte[] bytes = decode(encodedKey);
        if (bytes.length != Sealer.KEY_BYTES) {
            throw new IllegalArgumentException(
                    setting + " must be 32 bytes in base64. Make one with: openssl rand -base64 32");
        }
        String id =
                Digests.sha256Hex("key id " + HexFormat.of().formatHex(bytes)).substring(0, KEY_ID_LENGTH);
        keys.put(id, new Sealer(bytes));
        return id;
    }

    private static byte[] decode(String encodedKey) {
        try {
            return Base64.getDecoder().decode(encodedKey.strip());
        } catch (IllegalArgumentException e) {
            // Its message quotes a character of the key.
            return new byte[0];
        }
    }
}
