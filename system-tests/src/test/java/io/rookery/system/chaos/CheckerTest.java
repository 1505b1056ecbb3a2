package io.rookery.system.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.system.chaos.Evidence.Outage;
import io.rookery.system.chaos.Evidence.Request;
import io.rookery.system.chaos.Evidence.Row;
import io.rookery.system.chaos.Evidence.Step;
import io.rookery.system.chaos.Evidence.Stored;
import io.rookery.system.chaos.Evidence.Told;
import io.rookery.system.chaos.Violation.Rule;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

/** Each test spoils one thing in the evidence of a sound session: a refund, and then a chat. Times are seconds. */
class CheckerTest {
    private static final UUID SESSION = new UUID(0, 9);
    private static final UUID FIRST = new UUID(0, 1);
    private static final UUID SECOND = new UUID(0, 2);
    private static final String REFUNDED = "Finished job-1: refund done for job-1";
    private static final String CHATTED = "Finished job-2: ";
    private static final String MODEL = "{'type': 'opened', 'frame': {'type': 'model'}}";
    private static final String ENDED = "{'type': 'ended'}";
    private static final Step REFUND = Step.ofTool("job-1", Tool.REFUND);
    private static final Step CHAT = Step.ofModel("job-2", StandIns.CLERK, 0);

    private final List<Job> jobs =
            listOf(job("job-1", Job.Errand.APPROVAL, List.of()), job("job-2", Job.Errand.CHAT, List.of("job-1")));
    private final List<Told> told = listOf(
            told("job-1", Told.Kind.ACCEPTED, FIRST, "", 1),
            told("job-1", Told.Kind.APPROVING, FIRST, "", 15),
            told("job-1", Told.Kind.ENDED, FIRST, REFUNDED, 41),
            told("job-2", Told.Kind.ACCEPTED, SECOND, "", 3),
            told("job-2", Told.Kind.ENDED, SECOND, CHATTED, 61));
    private final List<Request> requests = listOf(
            new Request(Step.ofModel("job-1", StandIns.CLERK, 0), List.of(), at(11)),
            new Request(REFUND, List.of(), at(21)),
            new Request(Step.ofModel("job-1", StandIns.CLERK, 1), List.of(), at(31)),
            new Request(CHAT, List.of("job-1"), at(51)));
    private final List<Stored> runs =
            listOf(new Stored(FIRST, "completed", REFUNDED, at(0)), new Stored(SECOND, "completed", CHATTED, at(2)));
    private final List<Row> journal = listOf(
            row(1, started(FIRST, "job-1"), MODEL),
            row(2, closed(0, ""), "{'type': 'opened', 'frame': {'type': 'remote', 'tool': 'refund'}}"),
            row(3, closed(1, ""), MODEL),
            row(4, closed(2, ""), ENDED),
            row(5, started(SECOND, "job-2"), MODEL),
            row(6, closed(0, ""), ENDED));
    private final List<Outage> outages = new ArrayList<>();
    private boolean rolling;

    @Test
    void soundEvidencePasses() {
        assertThat(broken()).isEmpty();
    }

    @Test
    void anAcceptedRunThatIsGoneIsLost() {
        runs.remove(1);

        assertThat(broken()).containsExactly(Rule.KEPT);
    }

    @Test
    void aRepeatThatMakesALostRunAnewHidesNothing() {
        runs.set(1, new Stored(SECOND, "completed", CHATTED, at(4)));

        assertThat(broken()).containsExactly(Rule.KEPT);
    }

    @Test
    void aRunThatWasMissingForAMomentIsLost() {
        told.add(told("job-2", Told.Kind.NOT_FOUND, SECOND, "", 4));

        assertThat(broken()).containsExactly(Rule.KEPT);
    }

    @Test
    void aRunMustEnd() {
        journal.remove(5);

        assertThat(broken()).containsExactly(Rule.ENDS_ONCE);
    }

    @Test
    void aRunMustNotEndTwice() {
        journal.add(row(7, ENDED));

        assertThat(broken()).containsExactly(Rule.ENDS_ONCE);
    }

    @Test
    void aJobMustNotRunTwice() {
        journal.add(row(7, started(new UUID(0, 3), "job-2"), ENDED));

        assertThat(broken()).containsExactly(Rule.ENDS_ONCE);
    }

    @Test
    void aJobMustNotBeGivenTwoIds() {
        told.add(told("job-2", Told.Kind.ACCEPTED, FIRST, "", 4));

        assertThat(broken()).containsExactly(Rule.ENDS_ONCE);
    }

    @Test
    void mailThatNobodySentMustNotBeRead() {
        journal.add(row(7, started(new UUID(0, 3), "job-2").replace("'input'", "'mail': {}, 'input'"), ENDED));

        assertThat(broken()).containsExactly(Rule.ENDS_ONCE);
    }

    @Test
    void aTaskThatVanishedBeforeItWasGivenAnIdIsMissed() {
        jobs.add(job("job-3", Job.Errand.CHAT, List.of()));

        assertThat(broken()).containsExactly(Rule.ENDS_ONCE);
    }

    @Test
    void theCallerMustHearOfTheEnd() {
        told.remove(4);

        assertThat(broken()).containsExactly(Rule.ENDS_ONCE);
    }

    @Test
    void aResultMayComeTwiceButNotDiffer() {
        told.add(told("job-2", Told.Kind.ENDED, SECOND, CHATTED, 62));
        assertThat(broken()).isEmpty();

        told.add(told("job-2", Told.Kind.ENDED, SECOND, REFUNDED, 63));
        assertThat(broken()).containsExactly(Rule.ANSWER);
    }

    @Test
    void theStoredAnswerMustBeTheOneThatWasTold() {
        runs.set(1, new Stored(SECOND, "failed", null, at(2)));

        assertThat(broken()).containsExactly(Rule.ANSWER);
    }

    @Test
    void theModelMustBeShownTheEarlierMessages() {
        requests.set(3, new Request(CHAT, List.of(), at(51)));

        assertThat(broken()).containsExactly(Rule.ORDER);
    }

    @Test
    void aRunMustNotStartBeforeTheOneAheadHasEnded() {
        journal.set(3, row(4, closed(2, "")));

        assertThat(broken()).containsExactly(Rule.ENDS_ONCE, Rule.ORDER);
    }

    @Test
    void aPlaceInTheJournalIsWrittenOnce() {
        journal.add(row(5, "{'type': 'dispatched', 'frame': 0}"));

        assertThat(broken()).containsExactly(Rule.ONE_WRITER);
    }

    @Test
    void aStepHasOneResult() {
        journal.add(row(7, closed(0, "")));

        assertThat(broken()).containsExactly(Rule.ONE_WRITER);
    }

    @Test
    void aModelCallMayBeRepeatedOnlyUntilItsResultIsJournalled() {
        requests.add(new Request(CHAT, List.of("job-1"), at(59)));
        assertThat(broken()).isEmpty();

        requests.add(new Request(CHAT, List.of("job-1"), at(61)));
        assertThat(broken()).containsExactly(Rule.NO_LATE_REQUEST);
    }

    @Test
    void aRollingRestartRepeatsNothing() {
        rolling = true;
        assertThat(broken()).isEmpty();

        requests.add(new Request(CHAT, List.of("job-1"), at(59)));
        assertThat(broken()).containsExactly(Rule.NO_REPEAT);
    }

    @Test
    void aResultNeedsARequest() {
        requests.remove(1);

        assertThat(broken()).containsExactly(Rule.NO_INVENTED_RESULT);
    }

    @Test
    void anUnsafeToolIsCalledOnce() {
        requests.add(new Request(REFUND, List.of(), at(22)));

        assertThat(broken()).containsExactly(Rule.UNSAFE_ONCE);
    }

    @Test
    void theApprovalComesBeforeTheCall() {
        told.set(1, told("job-1", Told.Kind.APPROVING, FIRST, "", 22));

        assertThat(broken()).containsExactly(Rule.APPROVED_FIRST);
    }

    @Test
    void onlyAFaultOfABridgeDuringTheCallExcusesAnUnknownOutcome() {
        String inDoubt = "Finished job-1: refund in doubt";
        journal.set(2, row(3, closed(1, "outcome_unknown"), MODEL));
        told.set(2, told("job-1", Told.Kind.ENDED, FIRST, inDoubt, 41));
        runs.set(0, new Stored(FIRST, "completed", inDoubt, at(0)));
        Fault kill = new Fault(Fault.Kind.KILL, Fault.BRIDGE, 1);
        outages.add(new Outage(kill, at(1), at(19)));
        outages.add(new Outage(kill, at(31), at(39)));
        outages.add(new Outage(new Fault(Fault.Kind.KILL, Fault.RUNTIME, 1), at(22), at(28)));
        outages.add(new Outage(new Fault(Fault.Kind.RESTART, Fault.BRIDGE, 1), at(22), at(28)));
        assertThat(broken()).containsExactly(Rule.NO_NEEDLESS_DOUBT);

        outages.add(new Outage(kill, at(22), at(28)));
        assertThat(broken()).isEmpty();
    }

    @Test
    void aCallerMayBePutOffButNotSurprised() {
        told.add(told("job-2", Told.Kind.PUT_OFF, null, "503", 1));
        assertThat(broken()).isEmpty();

        told.add(told("job-2", Told.Kind.SURPRISED, null, "500", 2));
        assertThat(broken()).containsExactly(Rule.NO_SURPRISE);
    }

    @Test
    void aSeedGivesTheSamePlanEachTime() {
        LongFunction<Plan> planOf = seed -> {
            Random random = new Random(seed);
            return Plan.of(
                    random, 203, 2, Fault.all(random).stream().map(List::of).toList());
        };

        assertThat(planOf.apply(7)).isEqualTo(planOf.apply(7)).isNotEqualTo(planOf.apply(8));
        assertThat(planOf.apply(7).jobs()).map(Job::name).hasSize(203).doesNotHaveDuplicates();
    }

    private List<Rule> broken() {
        return Checker.check(new Evidence(jobs, rolling, outages, told, requests, runs, journal)).stream()
                .map(Violation::rule)
                .distinct()
                .toList();
    }

    private static Job job(String name, Job.Errand errand, List<String> earlier) {
        return new Job(name, "session", earlier, Job.Door.POLL, errand, 1, Duration.ZERO, Duration.ZERO, Duration.ZERO);
    }

    private static Told told(String job, Told.Kind kind, UUID run, String text, int time) {
        return new Told(job, kind, run, text, at(time));
    }

    /** Written at ten times its number. */
    private static Row row(int seq, String... records) {
        return new Row(
                SESSION, seq, at(seq * 10), Json.read(Arrays.toString(records).replace('\'', '"'), JsonNode.class));
    }

    private static String started(UUID run, String job) {
        return "{'type': 'started', 'assignment': {'run': '%s', 'input': '%s'}}".formatted(run, job);
    }

    private static String closed(int frame, String code) {
        return "{'type': 'closed', 'frame': %d, 'outcome': {'code': '%s'}}".formatted(frame, code);
    }

    private static Instant at(int seconds) {
        return Instant.ofEpochSecond(seconds);
    }

    @SafeVarargs
    private static <T> List<T> listOf(T... items) {
        return new ArrayList<>(List.of(items));
    }
}
