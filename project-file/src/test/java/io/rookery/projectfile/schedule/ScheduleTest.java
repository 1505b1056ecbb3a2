package io.rookery.projectfile.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            weekdays          | 0 7 * * MON-FRI | Europe/Berlin    | 2026-01-09T05:59:59.9Z | 01-09T06:00 01-12T06:00 01-13T06:00
            Sunday as 7       | 0 0 * * 5-7     | UTC              | 2026-01-09T00:00:00Z   | 01-10T00:00 01-11T00:00 01-16T00:00
            Sunday as 0       | 0 0 * * sun-tue | UTC              | 2026-01-09T00:00:00Z   | 01-11T00:00 01-12T00:00 01-13T00:00
            day or weekday    | 0 0 13 * FRI    | UTC              | 2026-01-08T00:00:00Z   | 01-09T00:00 01-13T00:00 01-16T00:00
            short months      | 0 0 31 * *      | UTC              | 2026-01-08T00:00:00Z   | 01-31T00:00 03-31T00:00 05-31T00:00
            steps and lists   | 10-40/30 9,11 * * * | Asia/Kolkata | 2026-01-08T00:00:00Z   | 01-08T03:40 01-08T04:10 01-08T05:40
            a time left out   | 30 2 * * *      | Europe/Berlin    | 2026-03-28T00:00:00Z   | 03-28T01:30 03-29T01:00 03-30T00:30
            two left out      | 0,30 2,3 * * *  | Europe/Berlin    | 2026-03-29T00:00:00Z   | 03-29T01:00 03-29T01:30 03-30T00:00
            midnight left out | 0 0 * * *       | America/Santiago | 2026-09-05T00:00:00Z   | 09-05T04:00 09-06T04:00 09-07T03:00
            a time twice      | 30 2 * * *      | Europe/Berlin    | 2026-10-24T00:00:00Z   | 10-24T00:30 10-25T00:30 10-26T01:30
            from its repeat   | 30 2 * * *      | Europe/Berlin    | 2026-10-25T01:10:00Z   | 10-26T01:30 10-27T01:30 10-28T01:30
            hourly in spring  | 30 * * * *      | Europe/Berlin    | 2026-03-29T00:00:00Z   | 03-29T00:30 03-29T01:30 03-29T02:30
            hourly in autumn  | 0 * * * *       | Europe/Berlin    | 2026-10-24T23:30:00Z   | 10-25T00:00 10-25T01:00 10-25T02:00
            across a change   | 0 12 1 1,7 *    | Europe/Berlin    | 2025-12-01T00:00:00Z   | 01-01T11:00 07-01T10:00 01-01T11:00
            """)
    void ticksAsTheManualSays(String name, String expression, String zone, Instant from, String expected) {
        Schedule schedule = Schedule.of(expression, ZoneId.of(zone));

        Stream<Instant> ticks = Stream.iterate(
                        from, last -> schedule.after(last).orElseThrow())
                .skip(1)
                .limit(3);

        assertThat(ticks.map(tick -> tick.toString().substring(5, 16))).containsExactly(expected.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            * * * * * *     | 1
            */25 * * * * *  | 10
            * * * * *       | 60
            0,58 9,10 * * * | 120
            0,58 9,11 * * * | 3480
            0 0,23 * * *    | 3600
            0 7 * * MON     | 86400
            """)
    void knowsItsShortestInterval(String expression, long seconds) {
        assertThat(Schedule.of(expression, ZoneOffset.UTC).shortestInterval()).hasSeconds(seconds);
    }
}
