package io.rookery.system.evals;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.eval.Replay;
import io.rookery.contracts.eval.RouteStep;
import io.rookery.contracts.run.Rating;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Stack;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Replays, cases and scores that come from what users have really said. */
class RealRunsTest {

    @AutoClose
    private final Shop shop = new Shop();

    private final Api ann = shop.project.user("ann");
    private final Api reviewer = shop.project.user("rita", "editor", "reviewer");

    @Test
    void aReplayReportsAChangedRefundAndCallsNothing() {
        Shop.say(ann, "Annie here");
        Run refund = Shop.say(ann, "call refund {\"amount\": 5}");
        Shop.say(shop.project.user("bob"), "call refund {\"amount\": 7}");
        int draft = shop.draft("Generous, and at greater length.");

        Replay replay =
                reviewer.post("/replays", Map.of("revision", draft)).expect(200).as(Replay.class);

        assertThat(shop.crm.calls()).hasSize(2);
        assertThat(replay)
                .extracting(
                        Replay::total,
                        Replay::answersChanged,
                        Replay::routesChanged,
                        Replay::unrecorded,
                        Replay::errors)
                .containsExactly(2, 1, 0, 1, 0);
        assertThat(replay.costAfter()).isGreaterThan(replay.costBefore());
        assertThat(replay.conversations().get(1).turns())
                .map(Replay.ReplayedTurn::unrecorded)
                .containsExactly(List.of(), List.of("crm.refund"));
        String words = "/replays/" + replay.id() + "/conversations/2";
        JsonNode turn = reviewer.get(words).ok().json().at("/items/1");
        assertThat(turn.path("before").asText()).isEqualTo("Refunded 5 to ann");
        assertThat(turn.path("after").asText()).contains("no recording");
        assertThat(turn.at("/unrecorded/0/arguments")).isEqualTo(Shop.yaml("{amount: 500, customer: ann}"));

        // To edit a project is not to read its users' conversations.
        UUID copy = replay.conversations().get(1).turns().get(0).after().run();
        assertThat(shop.editor.get("/replays/" + replay.id()).ok().body()).doesNotContain("Annie", "amount");
        shop.editor.get(words).problem(404);
        shop.editor.get("/runs/" + copy).problem(404);
        assertThat(shop.editor
                        .post("/replays", Map.of("revision", draft))
                        .ok()
                        .as(Replay.class)
                        .total())
                .isZero();
        Await.until(
                "the reading to be on record",
                () -> shop.owner.get("/audit?action=session.read").body().contains("replay"));

        reviewer.get("/runs/" + copy).ok();
        ann.delete("/sessions/" + refund.session()).ok();
        reviewer.get("/runs/" + copy).problem(404);
    }

    @Test
    void aRealRunBecomesACaseWithItsEarlierTurnsAndRecordings() {
        Shop.say(ann, "Hello");
        Run waiting = Shop.say(ann, "call close {}");
        Map<String, Object> approval =
                Map.of("request", waiting.waitingFor().get(0).request(), "approve", true);
        ann.post("/runs/" + waiting.id() + "/answers", approval).ok();
        Run refund = Shop.say(ann, "bill call refund {\"amount\": 5}");

        shop.editor
                .post("/evals/real/cases/from-run", Map.of("run", refund.id()))
                .problem(404);
        for (String method : List.of("exact", "trajectory")) {
            reviewer.post("/evals/real/cases/from-run", Map.of("run", refund.id(), "method", method))
                    .ok();
        }

        assertThat(shop.run("real").cases()).allSatisfy(result -> {
            assertThat(result.passed()).as(result.toString()).isTrue();
            assertThat(result.output().asText()).isEqualTo("Refunded 5 to ann");
            assertThat(result.tries().get(0).route())
                    .map(RouteStep::fullName)
                    .containsExactly("desk", "crm.close", "billing", "crm.refund");
            assertThat(result.tries().get(0).unrecorded()).isEmpty();
        });
        assertThat(shop.crm.calls()).hasSize(2);
    }

    @Test
    void liveRunsAreJudgedAndRated() {
        shop.editor.put("/evals/none", Shop.yaml("{online: {sample: 0}}")).ok();
        shop.editor
                .put("/evals/tone", Shop.yaml("{online: {sample: 1, rubric: It is polite.}}"))
                .ok();
        Run polite = Shop.say(ann, "Help please");
        String key = shop.owner
                .post("/widgets", Map.of("name", "site", "agent", "desk"))
                .ok()
                .json()
                .required("key")
                .asText();
        Api page = Stack.shared().api(key).under("/api/v1/widget");
        Api visitor = page.with(
                "X-Rookery-Visitor",
                page.post("/visitors", null).ok().json().required("secret").asText());
        visitor.stream("/conversation/messages", Map.of("text", "Now")).awaitEnd();

        ann.put("/runs/" + polite.id() + "/rating", Map.of("rating", "up")).ok();
        visitor.put("/conversation/rating", Map.of("rating", "down")).ok();

        assertThat(ann.get("/runs/" + polite.id()).as(Run.class).rating()).isEqualTo(Rating.UP);
        assertThat(visitor.get("/conversation").json().path("rating").asText()).isEqualTo("down");
        assertThat(shop.editor.get("/ratings").json().path("items"))
                .isEqualTo(Shop.yaml("[{revision: 1, up: 1, down: 1}]"));
        JsonNode scores = Await.value(
                "two scores",
                () -> shop.editor.get("/evals/tone/scores").json().path("items"),
                items -> items.size() == 2);
        assertThat(scores.toString()).contains(polite.id().toString()).doesNotContain("please");
        assertThat(shop.editor.get("/evals/tone/history").json().at("/items/0/online"))
                .hasToString("{\"judged\":2,\"errors\":0,\"score\":0.55}");
        String reason = "/runs/" + scores.at("/0/judgeRun").asText();
        assertThat(reviewer.get(reason).ok().json().at("/output/reason").asText())
                .startsWith("It says");
        shop.editor.get(reason).problem(404);
        assertThat(shop.model.calls()).filteredOn(Shop::isJudge).hasSize(2);
    }
}
