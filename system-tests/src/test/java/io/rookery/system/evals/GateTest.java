package io.rookery.system.evals;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.eval.GateVerdict;
import io.rookery.contracts.eval.Regression;
import io.rookery.contracts.http.Problem;
import io.rookery.contracts.json.Json;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Receiver;
import io.rookery.system.support.Response;
import io.rookery.system.support.Stack;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GateTest {

    private static final String GATING =
            "{gate: {minScore: 0.9}, cases: [{input: One, expected: One}, {input: Two, expected: Two}]}";

    @AutoClose
    private final Shop shop = new Shop();

    @Test
    void aBrokenRevisionIsHeldBackAndReportedAndTheMendedOneGoesLive() throws Exception {
        shop.editor.put("/evals/core", Shop.yaml(GATING)).problem(403);
        shop.owner.put("/evals/core", Shop.yaml(GATING)).ok();
        shop.editor
                .post("/evals/core/cases", Shop.yaml("[{input: Easy, expected: Easy}]"))
                .problem(403);
        shop.editor.put("/evals/core", Shop.yaml("{cases: []}")).problem(403);
        shop.editor.delete("/evals/core").problem(403);

        JsonNode saved = shop.editor
                .put("", shop.project.file(shop.file("Broken.")))
                .ok()
                .json();

        assertThat(saved).isEqualTo(Shop.yaml("{revision: 2, live: 1, awaits: [core], warnings: []}"));
        Receiver.Delivery alert = shop.receiver.await(1).get(0);
        assertThat(alert.isSignedWith(Shop.SECRET.getBytes(UTF_8))).isTrue();
        assertThat(alert.json().path("type").asText()).isEqualTo("eval.regressed");
        assertThat(Json.MAPPER.convertValue(alert.json().path("data"), Regression.class))
                .extracting(
                        Regression::revision,
                        Regression::score,
                        Regression::previousRevision,
                        Regression::previousScore)
                .containsExactly(2, 0.0, 1, 1.0);
        Problem refusal = shop.editor.post("/revisions/2/release", null).problem(409);
        assertThat(refusal.code()).isEqualTo("eval_gate");
        assertThat(refusal.detail()).contains("core", "scored 0.0", "needs 0.9");
        assertThat(Shop.say(shop.project.user("ann"), "Hello").output().asText())
                .isEqualTo("Hello");

        shop.editor.put("", shop.project.file(shop.file("Mended."))).ok();
        Await.value("the mended revision to go live", shop::live, live -> live == 3);

        JsonNode history = Await.value(
                "its score",
                () -> shop.editor.get("/evals/core/history").json().path("items"),
                items -> items.size() == 3);
        assertThat(history.valueStream().map(each -> each.at("/run/score").asDouble()))
                .containsExactly(1.0, 0.0, 1.0);
        assertThat(Json.MAPPER.convertValue(history.at("/0/run/verdict"), GateVerdict.class))
                .extracting(GateVerdict::version, GateVerdict::revision, GateVerdict::baseline, GateVerdict::passed)
                .containsExactly(1, 3, 1, true);
        // The baseline was run once, and the same fall is not reported again.
        assertThat(shop.editor.get("/evals/core/runs").json().findValuesAsText("cause"))
                .containsExactly("gate", "gate", "baseline");
        assertThat(shop.run("core", 2).alert()).isNull();

        shop.editor.post("/revisions/2/release?override=urgent", null).problem(403);
        shop.owner.post("/revisions/2/release?override=A%20drill", null).ok();
        assertThat(shop.owner.get("/audit?action=gate.overridden").ok().json().at("/items/0/details"))
                .isEqualTo(Shop.yaml("{suites: core, reason: A drill}"));
        shop.editor.post("/revisions/1/release", null).ok();
    }

    @Test
    void aVerdictHoldsOnlyForItsSuiteVersionAndBaselineAndReleasesOnlyTheNewestDraft() {
        shop.project.save(shop.file("Second.")).ok();
        shop.owner
                .put("/evals/core", Shop.yaml("{gate: {maxDrop: 0}, cases: [{input: hold, expected: Held}]}"))
                .ok();
        shop.editor.put("", shop.project.file(shop.file("Third."))).ok();
        shop.gate.awaitArrivals(2);
        int newest = shop.draft("Fourth.");

        shop.gate.open();

        Await.until("the verdict", () -> stateOf(3).equals("passed"));
        assertThat(shop.run("core", newest).verdict().passed()).isTrue();
        assertThat(shop.live()).isEqualTo(2);

        shop.editor.post("/revisions/1/release", null).ok();
        assertThat(shop.editor.post("/revisions/3/release", null).problem(409).detail())
                .contains("has gone live since");
        shop.run("core", 3);
        shop.owner
                .put("/evals/core", Shop.yaml("{gate: {maxDrop: 0}, cases: []}"))
                .ok();
        assertThat(stateOf(3)).isEqualTo("outdated");
        assertThat(shop.run("core", 3).verdict().reason()).contains("empty suite never passes");
        shop.editor.post("/revisions/3/release", null).problem(409);

        shop.owner.delete("/evals/core").ok();
        shop.editor.post("/revisions/3/release", null).ok();
    }

    @Test
    void aRollbackEndsTheWaitAndAWidgetsAdminPassesTheGateToo() {
        shop.project.save(shop.file("Second.")).ok();
        shop.owner
                .put("/evals/core", Shop.yaml("{gate: {minScore: 1}, cases: [{input: hold, expected: Held}]}"))
                .ok();
        String key = shop.owner
                .post("/widgets", Map.of("name", "site", "agent", "desk"))
                .ok()
                .json()
                .required("adminKey")
                .asText();

        Api page = Stack.shared().api(key).under("/api/v1/widget/admin");
        String live = page.get("").json().at("/setup/instruction").asText();

        Response change = page.put("", Map.of("revision", 2, "instruction", "Other."));

        assertThat(change.problem(409).code()).isEqualTo("eval_gate");
        shop.gate.awaitArrivals(2);
        page.put("", Map.of("revision", 2, "instruction", live)).problem(409);
        assertThat(shop.editor.get("/revisions/4").ok().body())
                .as("what took its place")
                .doesNotContain("Other.");
        shop.gate.awaitArrivals(3);
        shop.editor.post("/revisions/1/release", null).ok();
        shop.gate.open();
        Await.until("the verdict", () -> stateOf(4).equals("passed"));
        assertThat(shop.live()).isEqualTo(1);
    }

    @Test
    void anOutageOfTheModelLowersNoBar() {
        shop.owner
                .put("/evals/core", Shop.yaml(GATING.replace("minScore: 0.9", "maxDrop: 0.5")))
                .ok();
        shop.down.set(true);
        assertThat(shop.run("core")).extracting(EvalRun::score, EvalRun::errors).containsExactly(null, 2);
        shop.down.set(false);

        shop.run("core", shop.draft("Broken."));

        assertThat(shop.editor
                        .get("/evals/core/history")
                        .json()
                        .at("/items/1/run/score")
                        .asDouble())
                .isEqualTo(1);
        shop.editor.post("/revisions/2/release", null).problem(409);
        assertThat(shop.owner
                        .put("/evals/core", Map.of("description", "Ours"))
                        .ok()
                        .body())
                .contains("had a gate");
    }

    private String stateOf(int revision) {
        return shop.editor
                .get("/revisions")
                .ok()
                .json()
                .path("items")
                .valueStream()
                .filter(each -> each.path("revision").asInt() == revision)
                .findFirst()
                .orElseThrow()
                .at("/gates/0/state")
                .asText();
    }
}
