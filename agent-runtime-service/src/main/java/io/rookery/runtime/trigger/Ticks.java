package io.rookery.runtime.trigger;

import io.rookery.projectfile.schedule.Schedule;
import io.rookery.projectfile.spec.TriggerSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which ticks of a schedule are to fire now. */
final class Ticks {
    /** Longer than a handover or a restart, so that neither costs a tick. */
    static final Duration GRACE = Duration.ofMinutes(5);

    private Ticks() {}

    /** Those after {@code last} that are within the grace, oldest first. If there is none, the latest may stand for all. */
    static List<Instant> due(Schedule schedule, TriggerSpec.Missed missed, Instant last, Instant now) {
        Instant oldest = now.minus(GRACE);
        List<Instant> recent =
                between(schedule, last.isAfter(oldest) ? last : oldest, now).toList();
        return recent.isEmpty() && missed == TriggerSpec.Missed.ONCE
                ? between(schedule, last, now).reduce((earlier, later) -> later).stream()
                        .toList()
                : recent;
    }

    private static Stream<Instant> between(Schedule schedule, Instant after, Instant until) {
        return Stream.iterate(
                        schedule.after(after),
                        tick -> tick.isPresent() && !tick.get().isAfter(until),
                        tick -> tick.flatMap(schedule::after))
                .flatMap(Optional::stream);
    }
}
