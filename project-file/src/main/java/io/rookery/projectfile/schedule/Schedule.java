package io.rookery.projectfile.schedule;

import com.cronutils.model.Cron;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.field.CronFieldName;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.model.time.generator.FieldValueGeneratorFactory;
import com.cronutils.parser.CronParser;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The ticks of a cron expression in a time zone. The library is only asked about a clock that is never put forward or back:
 * left to itself, it drops a daily tick in spring and doubles one in autumn.
 */
public final class Schedule {
    private static final int HOURS = 24;
    private static final int SIXTY = 60;
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.defineCron()
            .withSeconds()
            .withValidRange(0, 59)
            .withStrictRange()
            .and()
            .withMinutes()
            .withValidRange(0, 59)
            .withStrictRange()
            .and()
            .withHours()
            .withValidRange(0, 23)
            .withStrictRange()
            .and()
            .withDayOfMonth()
            .withValidRange(1, 31)
            .withStrictRange()
            .and()
            .withMonth()
            .withValidRange(1, 12)
            .withStrictRange()
            .and()
            .withDayOfWeek()
            .withValidRange(0, 7)
            .withMondayDoWValue(1)
            .withIntMapping(7, 0)
            .withStrictRange()
            .and()
            .instance());

    private final Cron cron;
    private final ExecutionTime times;
    private final ZoneId zone;
    private final boolean everyHour;

    private Schedule(Cron cron, ZoneId zone) {
        this.cron = cron;
        this.times = ExecutionTime.forCron(cron);
        this.zone = zone;
        this.everyHour = valuesOf(CronFieldName.HOUR, HOURS).size() == HOURS;
    }

    /** Five fields, or six with the seconds first. Throws an {@link IllegalArgumentException} that says what is wrong. */
    public static Schedule of(String expression, ZoneId zone) {
        List<String> fields = List.of(expression.strip().split("\\s+", -1));
        if (fields.size() != 5 && fields.size() != 6) {
            throw new IllegalArgumentException(
                    "It needs five fields: minute, hour, day, month and weekday. A sixth, before them, is the second.");
        }
        String withSeconds = (fields.size() == 5 ? "0 " : "") + String.join(" ", fields);
        // To the library the name is 7, from which no range can begin.
        return new Schedule(PARSER.parse(withSeconds.replaceAll("(?i)SUN-", "0-")), zone);
    }

    /**
     * The first tick after the instant. A schedule for every hour follows the time that passes. Any other ticks once on a
     * day when the clocks change: a time that is left out at the change, and one that comes twice the first time.
     */
    public Optional<Instant> after(Instant instant) {
        Instant from = instant.truncatedTo(ChronoUnit.SECONDS);
        while (true) {
            Instant first = from.plusSeconds(1);
            ZoneOffset offset = zone.getRules().getOffset(first);
            ZoneOffsetTransition last = zone.getRules().previousTransition(first.plusSeconds(1));
            LocalDateTime clock = LocalDateTime.ofInstant(from, offset);
            if (!everyHour
                    && last != null
                    && (last.getInstant().equals(first) || clock.isBefore(last.getDateTimeBefore()))) {
                // Go on from what the clock showed just before it was changed.
                clock = last.getDateTimeBefore().minusSeconds(1);
            }
            Optional<Instant> tick = times.nextExecution(clock.atZone(ZoneOffset.UTC))
                    .map(found -> found.toLocalDateTime().toInstant(offset))
                    .map(found -> found.isBefore(first) ? first : found);
            ZoneOffsetTransition next = zone.getRules().nextTransition(first);
            if (tick.isEmpty() || next == null || tick.get().isBefore(next.getInstant())) {
                return tick;
            }
            from = next.getInstant().minusSeconds(1);
        }
    }

    /** The least time between two ticks, if it ticked on every day. */
    public Duration shortestInterval() {
        List<Integer> minutes = valuesOf(CronFieldName.MINUTE, SIXTY);
        List<Integer> seconds = valuesOf(CronFieldName.SECOND, SIXTY);
        int[] ticks = valuesOf(CronFieldName.HOUR, HOURS).stream()
                .flatMap(hour -> minutes.stream().map(minute -> hour * SIXTY + minute))
                .flatMapToInt(minute -> seconds.stream().mapToInt(second -> minute * SIXTY + second))
                .toArray();
        int overMidnight = ticks[0] + HOURS * SIXTY * SIXTY - ticks[ticks.length - 1];
        return Duration.ofSeconds(IntStream.range(1, ticks.length)
                .map(i -> ticks[i] - ticks[i - 1])
                .reduce(overMidnight, Math::min));
    }

    private List<Integer> valuesOf(CronFieldName field, int count) {
        return FieldValueGeneratorFactory.forCronField(cron.retrieve(field)).generateCandidates(0, count - 1).stream()
                .distinct()
                .sorted()
                .toList();
    }
}
