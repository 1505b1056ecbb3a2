package io.rookery.runtime.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.projectfile.schedule.Schedule;
import io.rookery.projectfile.spec.TriggerSpec;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TicksTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            nothing is due         | 0 * * * *   | ONCE | 09:00 | 09:59 | ''
            a short outage         | * * * * *   | SKIP | 09:00 | 09:03 | 09:01 09:02 09:03
            a long one, recent too | */2 * * * * | ONCE | 01:00 | 09:04 | 09:00 09:02 09:04
            a long one             | 0 * * * *   | ONCE | 01:00 | 09:30 | 09:00
            a long one, skipped    | 0 * * * *   | SKIP | 01:00 | 09:30 | ''
            """)
    void ticksThatWereMissedAreMadeUpForWithinBounds(
            String name, String expression, TriggerSpec.Missed missed, String last, String now, String expected) {
        List<Instant> due = Ticks.due(Schedule.of(expression, ZoneOffset.UTC), missed, at(last), at(now));

        assertThat(due.stream().map(tick -> tick.toString().substring(11, 16)).collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    private static Instant at(String time) {
        return Instant.parse("2026-01-09T" + time + ":00Z");
    }
}
