package io.rookery.runtime.model.schema;

import io.rookery.contracts.json.Json;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The first few things that a rewritten schema no longer says, in words for an editor. */
public final class Losses {

    private static final int MAX_LISTED = 5;
    private static final int MAX_NAME = 80;

    private final Set<String> listed = new LinkedHashSet<>();

    /** The name is a tool server's word, so it is shortened and escaped. */
    void add(String name, String what) {
        add(Json.write(shortened(name)) + " " + what);
    }

    static String shortened(String name) {
        return name.substring(0, Math.min(name.length(), MAX_NAME));
    }

    void add(String sentence) {
        if (listed.size() < MAX_LISTED) {
            listed.add(sentence);
        }
    }

    public boolean isEmpty() {
        return listed.isEmpty();
    }

    public Stream<String> stream() {
        return listed.stream();
    }
}
