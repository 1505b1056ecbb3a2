package io.rookery.runtime.model.catalog;

import io.rookery.projectfile.provider.Quirk;
import io.rookery.projectfile.spec.ProviderSpec;
import io.rookery.projectfile.spec.ProviderSpec.Price;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One model on one server.
 *
 * @param operators whether the server is one of the operator's, and not the project's own
 */
public record Endpoint(String provider, String model, ProviderSpec server, Set<Quirk> quirks, boolean operators) {
    public String name() {
        return provider + "/" + model;
    }

    public boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    public @Nullable Price price() {
        return server.prices().get(model);
    }

    Endpoint at(ProviderSpec filled) {
        return new Endpoint(provider, model, filled, quirks, operators);
    }

    /** Leaves out the credentials. */
    @Override
    public String toString() {
        return name();
    }
}
