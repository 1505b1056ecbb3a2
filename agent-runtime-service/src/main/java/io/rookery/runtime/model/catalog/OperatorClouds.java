package io.rookery.runtime.model.catalog;

import io.rookery.projectfile.provider.OperatorProvider;
import io.rookery.projectfile.provider.Regions;
import io.rookery.projectfile.spec.AccessKey;
import io.rookery.projectfile.spec.Protocol;
import io.rookery.runtime.model.failure.AttemptFailure;
import io.rookery.runtime.model.failure.FailureCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The operator's credentials for Vertex AI and Bedrock. They come from the variables named here, and nothing else is searched. */
final class OperatorClouds {

    private static final Logger LOG = Logger.getLogger(OperatorClouds.class);
    private static final String KEY_FILE = "GOOGLE_APPLICATION_CREDENTIALS";

    private final Environment environment;
    private final @Nullable String keyFileText;

    /** Reads the file of the service account's key, which must not happen on an event loop. */
    OperatorClouds(Environment environment, List<OperatorProvider> providersSet) {
        this.environment = environment;
        keyFileText = providersSet.stream().anyMatch(provider -> provider.protocol() == Protocol.VERTEX)
                ? environment.get(KEY_FILE).map(OperatorClouds::read).orElse(null)
                : null;
    }

    String region(OperatorProvider provider) {
        String region = environment
                .get(provider.regionVariable())
                .orElseThrow(() -> OperatorSettings.unset(provider, provider.regionVariable()));
        if (!Regions.isName(region)) {
            throw AttemptFailure.lasting(
                    FailureCode.MODEL_NOT_CONFIGURED,
                    "The operator's " + provider.regionVariable() + " is not the name of a region.");
        }
        return region;
    }

    @Nullable
    String googleProject() {
        return environment.get("VERTEX_PROJECT").orElse(null);
    }

    String serviceAccount(OperatorProvider provider) {
        return environment
                .first(provider.keyVariables())
                .or(() -> Optional.ofNullable(keyFileText))
                .orElseThrow(() -> OperatorSettings.unset(
                        provider, provider.keyVariables().get(0) + ", or " + KEY_FILE + " to a file that can be read"));
    }

    AccessKey accessKey(OperatorProvider provider) {
        return environment
                .get("AWS_ACCESS_KEY_ID")
                .flatMap(id -> environment
                        .get("AWS_SECRET_ACCESS_KEY")
                        .map(secret -> new AccessKey(
                                id, secret, environment.get("AWS_SESSION_TOKEN").orElse(null))))
                .orElseThrow(() -> OperatorSettings.unset(
                        provider, provider.keyVariables().get(0) + ", or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"));
    }

    private static @Nullable String read(String file) {
        try {
            return Files.readString(Path.of(file));
        } catch (IOException | InvalidPathException unreadable) {
            // Its message would quote the variable, in which somebody may have put the key itself.
            LOG.errorf(
                    "The file that %s names cannot be read (%s)",
                    KEY_FILE, unreadable.getClass().getSimpleName());
            return null;
        }
    }
}
