package io.rookery.config.setting;

import io.rookery.contracts.config.ProjectSecrets;
import io.rookery.contracts.http.ProblemException;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jboss.logging.Logger;

@ApplicationScoped
public class SecretStore implements SettingStore<Secret> {
    private static final Logger LOG = Logger.getLogger(SecretStore.class);

    private final SecretCipher cipher;

    SecretStore(SecretCipher cipher) {
        this.cipher = cipher;
    }

    @Override
    public String kind() {
        return "secret";
    }

    @Override
    public Secret make(UUID project, String name, String value) {
        if (value.isEmpty()) {
            throw ProblemException.invalid("A secret's value must not be empty.");
        }
        return cipher.seal(project, name, value);
    }

    public Uni<Set<String>> names(UUID project) {
        return find("select name from Secret where " + OF_EDITORS, project)
                .project(String.class)
                .list()
                .map(Set::copyOf);
    }

    /** A secret that does not open counts as not set: the others go on working, and setting it again mends it. */
    public Uni<ProjectSecrets> open(UUID project) {
        return list(OF_EDITORS, project).map(secrets -> {
            Map<String, String> values = new HashMap<>();
            for (Secret secret : secrets) {
                cipher.open(secret)
                        .ifPresentOrElse(
                                value -> values.put(secret.name, value),
                                () -> LOG.errorf(
                                        "The secret %s of project %s opens under none of the encryption keys.",
                                        secret.name, project));
            }
            return new ProjectSecrets(values);
        });
    }
}
