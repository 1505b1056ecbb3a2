package io.rookery.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Stack;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Time is made to pass by moving the rows' own times back. */
public abstract class Retention {
    private final Stack stack;

    protected Retention(Stack stack) {
        this.stack = stack;
    }

    /** The runtimes look every second for sessions older than 90 days. */
    public static Stack setUp(Stack stack) {
        return stack.environment("ROOKERY_RETENTION_PERIOD", "1s")
                .environment("ROOKERY_RETENTION_SESSION_DAYS", "90")
                .environment("ROOKERY_RETENTION_EVAL_DAYS", "2");
    }

    @Test
    void theShorterOfTheProjectsAndTheOperatorsTimeHolds() {
        Map<String, Integer> daysByFile =
                Map.of("", 90, "retention: {sessionDays: 5}", 5, "retention: {sessionDays: 1000}", 90);
        daysByFile.forEach((file, days) -> {
            try (Firm firm = new Firm(stack, file)) {
                Api ann = firm.project.user("ann");
                Run young = Firm.say(ann, "Hello");
                Run old = Firm.say(ann, "Hello");
                age(young.session(), days - 1);
                age(old.session(), days + 1);

                awaitGone(ann, old.session());

                ann.get("/runs/" + young.id()).ok();
                assertThat(Records.await(firm.admin, "action=sessions.expired", 1)
                                .get(0)
                                .details())
                        .isEqualTo(Map.of("count", "1", "days", days.toString()));
            }
        });
    }

    @Test
    void theSessionsOfEvalSuitesGoSooner() {
        try (Firm firm = new Firm(stack, "")) {
            Api ann = firm.project.user("ann");
            Run hers = Firm.say(ann, "Hello");
            UUID ofSuite = Firm.say(ann, "Hello").session();
            stack.query("update runtime.sessions set owner = ? where id = ?", Caller.SUITES, ofSuite);
            age(hers.session(), 3);
            age(ofSuite, 3);

            Await.until(
                    "it to go",
                    () -> stack.query("select id from runtime.sessions where id = ?", ofSuite)
                            .isEmpty());

            ann.get("/runs/" + hers.id()).ok();
        }
    }

    @Test
    void aSessionGoesWithItsRunsAndMailAndLeavesWhatItCost() {
        try (Firm firm = new Firm(stack, "")) {
            Api ann = firm.project.user("ann");
            UUID project = Records.idOf(stack, firm.project);
            Run mailed = Firm.say(ann, "mail Walrus");
            JsonNode written = ann.post("/mail", Map.of("to", "archivist", "body", "Walrus"))
                    .ok()
                    .json();
            UUID thread =
                    Firm.awaitCompletion(ann, written.required("run").asText()).session();
            assertThat(Tables.holding(stack, "Walrus")).contains("runtime.mail", "runtime.journal", "runtime.runs");

            age(mailed.session(), 91);
            age(thread, 91);
            awaitGone(ann, mailed.session());
            awaitGone(ann, thread);

            assertThat(Tables.holding(stack, "Walrus")).isEmpty();
            assertThat(stack.query("select count(*) from runtime.model_calls where project = ?", project))
                    .containsExactly("4");
        }
    }

    @Test
    void theSumsOfPastDaysAreThoseOfTheirCallsAndFollowAChange() {
        try (Firm firm = new Firm(stack, "")) {
            UUID project = Records.idOf(stack, firm.project);
            Firm.say(firm.project.user("ann"), "Hello");
            Firm.say(firm.project.user("bob"), "Hello");
            stack.query("""
                    insert into runtime.model_calls
                    select project, gen_random_uuid(), run, session, timestamptz '2020-03-01Z' + n * interval '7 hours', n, 1, 2, 3, 1,
                           nullif(n % 5, 0), n % 2 = 0, n % 3 = 0, nullif(n % 7, 0), owner, agent, model, (array['completed', 'model_error'])[1 + n % 2]
                    from runtime.model_calls, generate_series(0, 30) n where project = ? and (n < 10 or n > 15)""", project);
            String days = "select count(*) from runtime.summed_days where project = ?";
            Await.until(
                    "the days to be summed", () -> stack.query(days, project).equals(List.of("8")));
            // A filter by run is answered from the calls themselves.
            String ofAnn = "run="
                    + stack.query(
                                    "select run from runtime.model_calls where project = ? and owner = 'user:ann' limit 1",
                                    project)
                            .get(0);
            String sums = "/usage?by=day,model&since=2020-03-01T10:00:00Z&until=2020-03-09T03:00:00Z&";
            JsonNode before = firm.admin.get(sums + ofAnn).ok().json();

            assertThat(before.required("items")).hasSize(7);
            assertThat(firm.admin.get(sums + "user=ann").ok().json()).isEqualTo(before);
            assertThat(firm.project.user("ann").get(sums).ok().json()).isEqualTo(before);

            stack.query("update runtime.model_calls set output_tokens = 1000 where project = ?", project);
            assertThat(firm.admin.get(sums + "user=ann").ok().json())
                    .isNotEqualTo(before)
                    .isEqualTo(firm.admin.get(sums + ofAnn).ok().json());

            Await.until(
                    "the days to be summed again",
                    () -> stack.query(days, project).equals(List.of("8")));
            stack.query("update runtime.model_calls set owner = 'erased:user' where project = ?", project);
            assertThat(stack.query("select owner from runtime.daily_sums where project = ?", project))
                    .doesNotContain("user:ann");
        }
    }

    @Test
    void workThatIsUnfinishedOrHasJustEndedKeepsItsSessionHoweverOld() {
        try (Firm firm = new Firm(stack, "")) {
            Api ann = firm.project.user("ann");
            Run waiting = Firm.say(ann, "ask Which?");
            Run running = Firm.start(ann, "hold");
            Run stillRead = Firm.say(ann, "post hold");
            List.of(waiting, running, stillRead).forEach(run -> age(run.session(), 1000));
            awaitRound(ann);

            Firm.answer(ann, waiting, Map.of("text", "This")).ok();
            firm.gate.open();
            Firm.awaitCompletion(ann, running.id());
            awaitRound(ann);

            List.of(waiting, running, stillRead).forEach(run -> Firm.awaitCompletion(ann, run.id()));
        }
    }

    @Test
    void aSessionThatIsBeingWrittenToIsPassedOver() throws SQLException {
        try (Firm firm = new Firm(stack, "");
                Connection writer = stack.database()) {
            Api ann = firm.project.user("ann");
            Run run = Firm.say(ann, "Hello");
            writer.setAutoCommit(false);
            // The lock that storing a mail takes.
            try (var lock = writer.createStatement()) {
                lock.execute("select from runtime.sessions where id = '" + run.session() + "' for key share");
            }
            age(run.session(), 1000);

            awaitRound(ann);
            ann.get("/runs/" + run.id()).ok();

            writer.commit();
            awaitGone(ann, run.session());
        }
    }

    @Test
    void twoReplicasDeleteEachOfManySessionsOnceAndInBatches() {
        try (Firm firm = new Firm(stack, "")) {
            stack.query("""
                    insert into runtime.sessions (id, project, owner, title, updated_at)
                    select gen_random_uuid(), ?, 'user:ann', 'Old', now() - interval '91 days' from generate_series(1, 2550)""", Records.idOf(stack, firm.project));

            List<Integer> counts = Await.value(
                    "all to be counted",
                    () -> Records.find(firm.admin, "action=sessions.expired").stream()
                            .map(entry -> Integer.valueOf(entry.details().get("count")))
                            .toList(),
                    found -> found.stream().mapToInt(Integer::intValue).sum() == 2550);

            assertThat(counts).allMatch(count -> count <= 100);
            assertThat(firm.project.user("ann").get("/sessions").ok().json().required("items"))
                    .isEmpty();
        }
    }

    @Test
    void anAuditRecordIsKeptForFourHundredDays() {
        stack.query("""
                insert into config.audit (id, at, actor, action, target, details, words)
                select gen_random_uuid(), now() - make_interval(days => age), 'user:ann', 'thing.aged', age, '{}', '{}'
                from generate_series(399, 2000) age where age <> 400""");

        Await.value(
                "only the youngest to be left",
                () -> Records.find(stack.admin().under("/api/v1"), "action=thing.aged").stream()
                        .map(Records.Entry::target)
                        .toList(),
                List.of("399")::equals);
    }

    /** When a session that is aged now has gone, a round has looked at all that were aged before it. */
    private void awaitRound(Api user) {
        UUID marker = Firm.say(user, "Hello").session();
        age(marker, 91);
        awaitGone(user, marker);
    }

    private static void awaitGone(Api user, UUID session) {
        Await.until(
                "the session to be deleted",
                () -> user.get("/sessions/" + session).status() == 404);
    }

    private void age(UUID session, int days) {
        String family = "(select id from runtime.sessions where ? in (id, parent))";
        stack.query(
                "update runtime.runs set ended_at = ended_at - make_interval(days => ?) where session in " + family,
                days,
                session);
        stack.query(
                "update runtime.mail set sent_at = sent_at - make_interval(days => ?) where home = ?", days, session);
        stack.query(
                "update runtime.sessions set updated_at = updated_at - make_interval(days => ?) where id in " + family,
                days,
                session);
    }
}
