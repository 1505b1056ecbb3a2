package io.rookery.system.chaos;

import io.rookery.contracts.json.Json;
import io.rookery.system.chaos.Evidence.Outage;
import io.rookery.system.support.Await;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.Unchecked;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Carries a plan out on an instance, and gathers the evidence. */
final class Trial implements AutoCloseable {
    /** If no run ends for so long while all is up, the rest are stuck. */
    private static final Duration STALL = Duration.ofSeconds(75);

    private static final Duration SNARING = Duration.ofSeconds(10);
    private static final Duration GLANCE = Duration.ofMillis(100);
    /** Lets the strike meet runs that are just being taken in. */
    private static final Duration OVERLAP = Duration.ofMillis(500);

    private static final String RUNS = """
            select json_build_object('id', r.id, 'status', status, 'output', output #>> '{}', 'createdAt', r.created_at)
            from runtime.runs r join config.project p on p.id = r.project where p.name = ?""";
    private static final String JOURNAL = """
            select json_build_object('session', session, 'seq', seq, 'at', at, 'records', records)
            from runtime.journal j join runtime.sessions s on s.id = j.session join config.project p on p.id = s.project
            where p.name = ?""";

    private final Stack stack;
    private final Plan plan;
    private final Consumer<String> progress;
    private final Diary diary = new Diary();
    private final List<Outage> outages = new ArrayList<>();
    private final List<Runnable> remedies = new ArrayList<>();
    private final StandIns standIns;
    private final TestProject project;
    private final Callers callers;

    Trial(Stack stack, int gateways, Plan plan, Consumer<String> progress) {
        this.stack = stack;
        this.plan = plan;
        this.progress = progress;
        standIns = new StandIns(plan.jobs());
        project = standIns.createProject(stack);
        callers = new Callers(stack, project, gateways, diary);
    }

    /**
     * A fault's runs must all end before the next one strikes, or that one's restart could mend what this one has broken. A
     * rolling restart goes on as soon as a process is ready, as a deployment's would.
     */
    Evidence run() {
        for (Round round : plan.rounds()) {
            play(round);
            if (!plan.rolling() && !awaitRuns()) {
                break;
            }
        }
        if (plan.rolling()) {
            awaitRuns();
        }
        return new Evidence(
                callers.begun(),
                plan.rolling(),
                List.copyOf(outages),
                diary.lines(),
                standIns.log(),
                rows(RUNS, Evidence.Stored.class),
                rows(JOURNAL, Evidence.Row.class));
    }

    @Override
    public void close() {
        callers.close();
        undoFaults();
        standIns.close();
    }

    private void play(Round round) {
        // A rolling restart's calls are long anyway, and must stay shorter than the time for draining.
        int sessions = plan.rolling() ? 0 : round.before().size();
        Instant struck;
        try (StandIns.Snare snare = standIns.snare(sessions / 2, sessions / 4)) {
            callers.begin(round.before());
            Await.pause(Plan.LEAD_IN);
            Instant latest = Instant.now().plus(SNARING);
            while (!snare.isFull() && Instant.now().isBefore(latest)) {
                Await.pause(GLANCE);
            }
            callers.begin(round.during());
            struck = Unchecked.get(() -> strike(round));
            if (round.faults().stream().anyMatch(fault -> fault.kind() == Fault.Kind.EMPTY)) {
                callers.kafkaWasEmptied();
            }
        }
        for (Fault fault : round.faults()) {
            Await.pause(Collections.max(
                    List.of(Duration.ZERO, Duration.between(Instant.now(), struck.plus(fault.leastTime())))));
            fault.awaitEffect(stack);
        }
        Await.pause(round.downTime());
        undoFaults();
        Instant back = Instant.now();
        round.faults().forEach(fault -> outages.add(new Outage(fault, struck, back)));
        progress.accept(
                "  back after %d s; %s".formatted(Duration.between(struck, back).toSeconds(), tally()));
        callers.begin(round.after());
    }

    private Instant strike(Round round) throws SQLException {
        List<String> tables =
                round.faults().stream().flatMap(fault -> fault.table().stream()).toList();
        try (Jam ignored = new Jam(stack, tables)) {
            Await.pause(OVERLAP);
            progress.accept("%s, with %s open".formatted(round.title(), standIns.openCalls()));
            Instant struck = Instant.now();
            round.faults().forEach(fault -> remedies.add(fault.strike(stack)));
            return struck;
        }
    }

    /** In the order in which they struck, so a round names a store before a service that needs it to start. */
    private void undoFaults() {
        List<Runnable> due = List.copyOf(remedies);
        remedies.clear();
        due.forEach(Runnable::run);
    }

    private boolean awaitRuns() {
        Instant began = Instant.now();
        Instant lastEnd = began;
        int settled = diary.settled();
        while (settled < callers.begun().size()) {
            Await.pause(GLANCE);
            if (diary.settled() > settled) {
                settled = diary.settled();
                lastEnd = Instant.now();
            } else if (Instant.now().isAfter(lastEnd.plus(STALL))) {
                progress.accept("  stuck: no run has ended for %d s; %s".formatted(STALL.toSeconds(), tally()));
                return false;
            }
        }
        progress.accept("  caught up %d s later; %s"
                .formatted(Duration.between(began, lastEnd).toSeconds(), tally()));
        return true;
    }

    private String tally() {
        return "%d of %d runs have ended".formatted(diary.settled(), plan.jobs().size());
    }

    private <T> List<T> rows(String query, Class<T> type) {
        return stack.query(query, project.name()).stream()
                .map(row -> Json.read(row, type))
                .toList();
    }
}
