package io.rookery.config.setting;

import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;

/** Widgets' signing secrets. They lie among their project's, so they are encrypted again with those, but out of editors' reach. */
@Singleton
public class SigningSecrets {
    private static final String BY_NAME = "projectId = ?1 and name = ?2";

    private final SecretStore secrets;
    private final SecretCipher cipher;

    SigningSecrets(SecretStore secrets, SecretCipher cipher) {
        this.secrets = secrets;
        this.cipher = cipher;
    }

    public Uni<Void> set(UUID project, UUID widget, String value) {
        return delete(project, widget)
                .chain(() -> secrets.persist(cipher.seal(project, nameOf(widget), value)))
                .replaceWithVoid();
    }

    /** Empty if it opens under none of the encryption keys. */
    public Uni<Optional<String>> open(UUID project, UUID widget) {
        return secrets.list(BY_NAME, project, nameOf(widget))
                .map(rows -> rows.stream().findFirst().flatMap(cipher::open));
    }

    public Uni<Void> delete(UUID project, UUID widget) {
        return secrets.delete(BY_NAME, project, nameOf(widget)).replaceWithVoid();
    }

    private static String nameOf(UUID widget) {
        return "widget:" + widget;
    }
}
