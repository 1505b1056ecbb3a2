package io.rookery.kit.settings;

import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.Priorities;
import jakarta.annotation.Priority;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values of {@code ROOKERY_*} and {@code KAFKA_*} as they are written. Left alone, Quarkus expands expressions
 * in them and takes two dollar signs for one, and a password from a Kubernetes secret cannot be escaped on its way.
 */
// Nearer to the sources than the interceptor that expands.
@Priority(Priorities.LIBRARY + 290)
public final class LiteralEnvironment implements ConfigSourceInterceptor {

    private static final long serialVersionUID = 1;
    private static final Pattern OURS = Pattern.compile("(rookery|kafka)[._].*", Pattern.CASE_INSENSITIVE);

    @Override
    public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
        ConfigValue found = context.proceed(name);
        return found != null
                        && found.getValue() != null
                        && EnvConfigSource.NAME.equals(found.getSourceName())
                        && OURS.matcher(name).matches()
                ? found.withValue(escaped(found.getValue()))
                : found;
    }

    static String escaped(String value) {
        return value.replace("$", "\\$");
    }
}
