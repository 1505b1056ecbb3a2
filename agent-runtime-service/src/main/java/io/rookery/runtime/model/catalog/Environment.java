package io.rookery.runtime.model.catalog;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The operator's variables. One that is blank is not set. */
record Environment(Map<String, String> variables) {

    Optional<String> get(String name) {
        return first(List.of(name));
    }

    Optional<String> first(List<String> names) {
        return names.stream()
                .map(name -> variables.getOrDefault(name, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    /** Leaves out the values. */
    @Override
    public String toString() {
        return "Environment";
    }
}
