package io.rookery.system.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.chaos.Evidence.Told;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What the callers were told, and when. */
final class Diary {
    private final Queue<Told> lines = new ConcurrentLinkedQueue<>();
    private final Map<String, UUID> accepted = new ConcurrentHashMap<>();
    private final Set<String> settled = ConcurrentHashMap.newKeySet();

    void note(String job, Told.Kind kind, String text) {
        lines.add(new Told(job, kind, accepted.get(job), text, Instant.now()));
        if (kind == Told.Kind.ENDED || kind == Told.Kind.NOT_FOUND) {
            settled.add(job);
        }
    }

    void accept(String job, String run) {
        UUID id = UUID.fromString(run);
        if (!id.equals(accepted.put(job, id))) {
            note(job, Told.Kind.ACCEPTED, "");
        }
    }

    /** From a run, a task's result or a final event, which all have {@code output} and {@code error}. */
    void end(String job, String status, JsonNode ending) {
        note(
                job,
                Told.Kind.ENDED,
                status.equals("completed") ? ending.path("output").asText() : status + " " + ending.path("error"));
    }

    /** Null until the caller has been given it. */
    UUID runOf(String job) {
        return accepted.get(job);
    }

    /** Whether its caller has nothing more to wait for. */
    boolean isSettled(String job) {
        return settled.contains(job);
    }

    int settled() {
        return settled.size();
    }

    List<Told> lines() {
        return List.copyOf(lines);
    }
}
