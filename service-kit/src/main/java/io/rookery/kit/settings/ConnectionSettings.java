package io.rookery.kit.settings;

import io.quarkus.runtime.ExecutionMode;
import io.smallrye.config.ConfigSourceContext;
import io.smallrye.config.ConfigSourceFactory;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.PropertiesConfigSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** Turns the operator's few settings for PostgreSQL and Kafka into the many that their clients take. */
public final class ConnectionSettings implements ConfigSourceFactory {

    /** Above {@code application.properties}, and below the environment. */
    private static final int ORDINAL = 280;

    @Override
    public Iterable<ConfigSource> getConfigSources(ConfigSourceContext context) {
        // The build asks too, and would pack what follows from its own environment, passwords included, as defaults.
        return ExecutionMode.current() == ExecutionMode.UNSET ? List.of() : derive(context);
    }

    static List<ConfigSource> derive(ConfigSourceContext context) {
        Map<String, String> settings = new HashMap<>();
        valueOf(context, "rookery.database-url").map(DatabaseTls::settingsFor).ifPresent(settings::putAll);
        valueOf(context, "rookery.kafka-user")
                .map(user -> kafkaSignIn(
                        valueOf(context, "kafka.sasl.mechanism").orElse(""),
                        user,
                        valueOf(context, "rookery.kafka-password").orElse("")))
                .ifPresent(signIn -> settings.put("kafka.sasl.jaas.config", signIn));
        settings.replaceAll((name, value) -> LiteralEnvironment.escaped(value));
        return List.of(new PropertiesConfigSource(settings, "Rookery's connections", ORDINAL));
    }

    private static String kafkaSignIn(String mechanism, String user, String password) {
        String module = switch (mechanism) {
            case "PLAIN" -> "plain.PlainLoginModule";
            case "SCRAM-SHA-256", "SCRAM-SHA-512" -> "scram.ScramLoginModule";
            default ->
                throw new IllegalArgumentException("ROOKERY_KAFKA_USER needs KAFKA_SASL_MECHANISM to be PLAIN,"
                        + " SCRAM-SHA-256 or SCRAM-SHA-512. For any other, set KAFKA_SASL_JAAS_CONFIG instead.");
        };
        return "org.apache.kafka.common.security.%s required username=%s password=%s;"
                .formatted(module, quoted(user), quoted(password));
    }

    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }

    private static Optional<String> valueOf(ConfigSourceContext context, String name) {
        return Optional.ofNullable(context.getValue(name))
                .map(ConfigValue::getValue)
                .filter(value -> !value.isEmpty());
    }
}
