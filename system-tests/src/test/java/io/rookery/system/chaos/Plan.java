package io.rookery.system.chaos;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * All that the seed decides: the jobs, their timing, and how long each fault lasts.
 *
 * @param rolling whether every fault is an orderly restart, which must cost nothing
 */
record Plan(List<Round> rounds, boolean rolling) {
    static final Duration LEAD_IN = Duration.ofSeconds(3);

    private static final int LONGEST_SESSION = 4;
    /** About as long as a process takes to start, so that load meets its return as well. */
    private static final Duration RETURN = Duration.ofSeconds(10);

    /** Each list of faults is a round. The runs are shared evenly among the rounds. */
    static Plan of(Random random, int runs, int gateways, List<List<Fault>> faults) {
        boolean rolling = faults.stream().flatMap(List::stream).allMatch(fault -> fault.kind() == Fault.Kind.RESTART);
        Draw draw = new Draw(random, gateways, rolling);
        int count = faults.size();
        return new Plan(
                IntStream.range(0, count)
                        .mapToObj(i -> draw.round(faults.get(i), runs / count + (i < runs % count ? 1 : 0)))
                        .toList(),
                rolling);
    }

    List<Job> jobs() {
        return rounds.stream().flatMap(round -> round.jobs().stream()).toList();
    }

    private static final class Draw {
        private final Random random;
        private final int gateways;
        private final boolean rolling;
        private int jobs;

        Draw(Random random, int gateways, boolean rolling) {
            this.random = random;
            this.gateways = gateways;
            this.rolling = rolling;
        }

        Round round(List<Fault> faults, int runs) {
            Duration downTime = rolling ? Duration.ZERO : millis(1_000, 5_000);
            int before = runs * 45 / 100;
            int after = runs * 15 / 100;
            return new Round(
                    faults,
                    downTime,
                    sessions(before, LEAD_IN),
                    sessions(runs - before - after, downTime.plus(RETURN)),
                    sessions(after, Duration.ofSeconds(1)));
        }

        private List<Round.Session> sessions(int runs, Duration span) {
            List<Round.Session> sessions = new ArrayList<>();
            for (int left = runs; left > 0; ) {
                int length = Math.min(left, 1 + random.nextInt(LONGEST_SESSION));
                sessions.add(new Round.Session(millis(0, span.toMillis()), session(length)));
                left -= length;
            }
            return sessions;
        }

        private List<Job> session(int length) {
            String session = "session-" + (jobs + 1);
            boolean byKafka = random.nextInt(3) == 0;
            int gateway = 1 + random.nextInt(gateways);
            List<Job> made = new ArrayList<>();
            while (made.size() < length) {
                jobs++;
                made.add(new Job(
                        "job-" + jobs,
                        session,
                        made.stream().map(Job::name).toList(),
                        byKafka ? Job.Door.KAFKA : oneOf(Job.Door.WAIT, Job.Door.STREAM, Job.Door.POLL),
                        oneOf(Job.Errand.values()),
                        gateway,
                        millis(0, 400),
                        rolling ? millis(2_000, 4_000) : millis(0, 400),
                        millis(0, rolling ? 2_000 : 400)));
            }
            return made;
        }

        @SafeVarargs
        private <T> T oneOf(T... choices) {
            return choices[random.nextInt(choices.length)];
        }

        private Duration millis(long least, long most) {
            return Duration.ofMillis(random.nextLong(least, most));
        }
    }
}
