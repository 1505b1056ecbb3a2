package io.rookery.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReviewerTest {
    @AutoClose
    private final Firm firm = new Firm();

    private final Api ann = firm.project.user("ann");
    private final Api rita = firm.project.user("rita", "reviewer");

    @Test
    void seesWhatTheUserSeesAndEachReadingIsRecorded() {
        Run own = Firm.say(rita, "Hello");
        Run run = Firm.say(ann, "mail Keep this");
        rita.get("/sessions/" + own.session() + "/messages").ok();

        for (String path : readingsOf(run)) {
            assertThat(rita.get(path).ok().json())
                    .as(path)
                    .isEqualTo(ann.get(path).ok().json());
        }
        assertThat(rita.events("/runs/" + run.id() + "/events")
                        .await("run.completed")
                        .field("output"))
                .contains("Keep this");

        assertThat(Records.await(firm.admin, "action=session.read", 6))
                .allSatisfy(entry -> {
                    assertThat(entry).hasToString("user:rita session.read " + run.session());
                    assertThat(entry.details()).containsEntry("owner", "user:ann");
                })
                .map(entry -> entry.details().get("part"))
                .containsExactly("events", "trace", "run", "runs", "messages", "summary");
    }

    @Test
    void listsTheSessionsOfOneOrOfAllInPagesWithTheirMailThreads() {
        Firm.say(ann, "mail One");
        Firm.say(firm.project.user("bob"), "Two");
        ann.post("/mail", Map.of("to", "archivist", "subject", "Three", "body", "Keep this"))
                .ok();

        JsonNode first = rita.get("/sessions?owner=*&limit=2").ok().json();
        JsonNode second = rita.get(
                        "/sessions?owner=*&cursor=" + first.required("next").asText())
                .ok()
                .json();

        assertThat(first.findValuesAsText("owner")).containsExactly("user:ann", "user:bob");
        assertThat(second.findValuesAsText("title")).containsExactly("mail One");
        assertThat(rita.get("/sessions?owner=ann").ok().json().findValuesAsText("title"))
                .containsExactly("Three", "mail One");
        assertThat(rita.get("/sessions").ok().json().required("items")).isEmpty();
        assertThat(Records.await(firm.admin, "action=sessions.listed", 3))
                .map(Records.Entry::target)
                .containsExactly("user:ann", "*", "*");
        assertThat(rita.get("/sessions?owner=%00%27").ok().json().required("items"))
                .isEmpty();
    }

    @Test
    void changesNothingOfAnotherUsersOrOfTheProjects() {
        Run waiting = Firm.say(ann, "ask Which?");
        String run = "/runs/" + waiting.id();

        rita.post(run + "/cancel", null).problem(404);
        rita.post(run + "/fork", Map.of()).problem(404);
        Firm.answer(rita, waiting, Map.of("text", "Mine")).problem(404);
        rita.post("/runs", Map.of("input", "Hello", "session", waiting.session()))
                .problem(404);
        rita.delete("/sessions/" + waiting.session()).problem(404);
        rita.put("", firm.project.file("agents: {clerk: {}}")).problem(403);
        rita.post("/keys", Map.of("user", "ann")).problem(403);

        assertThat(ann.get(run).ok().as(Run.class)).isEqualTo(waiting);
    }

    @Test
    void noOtherRoleAndNoOtherProjectsReviewerReads() {
        Run run = Firm.say(ann, "Hello");

        try (Firm other = new Firm()) {
            Api foreign = other.project.user("rita", "reviewer");
            for (Api stranger : List.of(firm.project.user("olga", "owner", "editor"), firm.admin, foreign)) {
                readingsOf(run)
                        .forEach(path -> assertThat(stranger.get(path).body())
                                .doesNotContain(run.id().toString(), "Hello"));
            }
            assertThat(foreign.get("/sessions?owner=*").ok().json().required("items"))
                    .isEmpty();
        }
        firm.admin.get("/sessions?owner=*").problem(403);
        ann.get("/sessions?owner=user:bob").problem(403);
    }

    private static List<String> readingsOf(Run run) {
        String session = "/sessions/" + run.session();
        return List.of(
                session,
                session + "/messages",
                "/runs?session=" + run.session(),
                "/runs/" + run.id(),
                "/runs/" + run.id() + "/trace");
    }
}
