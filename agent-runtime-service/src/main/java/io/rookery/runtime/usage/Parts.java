package io.rookery.runtime.usage;

import io.rookery.kit.database.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sums of a selection, to be summed once more: those of the days that have them, and those of the calls in the gaps between. */
final class Parts {
    private Parts() {}

    /** A column of {@code parts}, and what it is of a call. */
    record Key(String name, String value, boolean isInDailySums) {
        static Key column(String name) {
            return new Key(name, name, true);
        }
    }

    /** A statement whose {@code parts} have the keys, and then {@link DailySums#COLUMNS}. */
    static Statement of(Selection calls, List<Key> by) {
        boolean byDays = calls.isInDailySums() && by.stream().allMatch(Key::isInDailySums);
        String names = by.stream().map(key -> key.name() + ", ").collect(Collectors.joining());
        String keys = by.stream().map(key -> key.value() + ", ").collect(Collectors.joining());
        String ofGaps = """
                select sums.* from gaps, lateral (
                    select %s %s from model_calls where project = ? and at >= starts and at < ends %s group by %s project) sums""".formatted(keys, DailySums.OF_CALLS, calls.filters(), keys);
        String ofDays = " union all select %s %s from daily_sums where project = ? and at in (select at from days) %s"
                .formatted(keys, DailySums.COLUMNS, calls.filters());
        List<Object> values = Stream.concat(Stream.of(calls.project()), calls.values().stream())
                .toList();
        return new Statement()
                .with(
                        "days",
                        "select at from summed_days where ? and project = ? and at >= ? and at + interval '24 hours' <= ?",
                        byDays,
                        calls.project(),
                        calls.since(),
                        calls.until())
                .with("gaps", """
                        select lag(at + interval '24 hours', 1, ?::timestamptz) over (order by at) as starts, at as ends
                        from (select at from days union all select ?::timestamptz) bounds""", calls.since(), calls.until())
                .with(
                        "parts (" + names + DailySums.COLUMNS + ")",
                        byDays ? ofGaps + ofDays : ofGaps,
                        Stream.concat(values.stream(), byDays ? values.stream() : Stream.empty())
                                .toArray());
    }
}
