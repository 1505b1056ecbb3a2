package io.rookery.kit.telemetry;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Bounds the values of one label that editors choose. The first to come keep their names for the life of the process, and
 * the rest share {@link #OTHER}. No project gets more than a tenth, so that one cannot crowd out all others.
 */
final class NameCap {
    static final String OTHER = "other";

    private static final int MAX_LENGTH = 120;
    private static final int SHARES = 10;

    private final int max;
    private final Set<Name> admitted = ConcurrentHashMap.newKeySet();
    private final Map<String, Integer> countByProject = new HashMap<>();

    private record Name(String project, String name) {}

    NameCap(int max) {
        this.max = max;
    }

    String of(String project, String name) {
        Name wanted = new Name(project, name);
        return admitted.contains(wanted) || admit(wanted) ? name : OTHER;
    }

    private synchronized boolean admit(Name wanted) {
        boolean hasRoom = admitted.size() < max
                && countByProject.getOrDefault(wanted.project(), 0) < Math.max(1, max / SHARES)
                && wanted.name().length() <= MAX_LENGTH;
        if (hasRoom && admitted.add(wanted)) {
            countByProject.merge(wanted.project(), 1, Integer::sum);
        }
        return admitted.contains(wanted);
    }
}
