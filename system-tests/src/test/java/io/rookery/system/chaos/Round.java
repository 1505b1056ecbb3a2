package io.rookery.system.chaos;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Faults that strike together, and the sessions that begin around them.
 *
 * @param downTime how long the faults last, beyond what they need to take effect
 */
record Round(List<Fault> faults, Duration downTime, List<Session> before, List<Session> during, List<Session> after) {
    /** {@code delay} counts from the start of its part of the round. */
    record Session(Duration delay, List<Job> jobs) {}

    List<Job> jobs() {
        return Stream.of(before, during, after)
                .flatMap(List::stream)
                .flatMap(session -> session.jobs().stream())
                .toList();
    }

    String title() {
        return faults.stream().map(Fault::toString).collect(Collectors.joining(" + "));
    }
}
