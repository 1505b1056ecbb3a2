package io.rookery.system.projects;

import static io.rookery.system.projects.PlainProject.SMALLEST;
import static io.rookery.system.projects.PlainProject.each;
import static io.rookery.system.projects.PlainProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.http.Fault;
import io.rookery.contracts.http.Problem;
import io.rookery.system.support.Api;
import io.rookery.system.support.Response;
import io.rookery.system.support.Stack;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavingTest {
    private final PlainProject project = PlainProject.unsaved();

    @Test
    void theFileComesBackAsWrittenAndCanBeSavedAgain() {
        JsonNode saved = project.save("agents: {zoe: {instruction: Grüß dich}, adam: }")
                .expect(200)
                .json();
        JsonNode spec = project.admin().get("").expect(200).json().get("spec");

        assertThat(saved).hasToString("{\"revision\":1,\"live\":1,\"awaits\":[],\"warnings\":[]}");
        assertThat(spec).hasToString("{\"agents\":{\"zoe\":{\"instruction\":\"Grüß dich\"},\"adam\":null}}");
        assertThat(project.admin().put("", spec).ok().json().get("live").asInt())
                .isEqualTo(2);
    }

    @Test
    void aDraftWaitsForItsReleaseAndAnOlderRevisionCanReturn() {
        project.save("agents: {first: {}}").ok();

        JsonNode draft = project.draft("agents: {second: {}}").ok().json();
        assertThat(draft.get("revision").asInt()).isEqualTo(2);
        assertThat(draft.get("live").asInt()).isEqualTo(1);
        assertThat(liveAgents()).containsExactly("first");

        project.admin().post("/revisions/2/release", null).ok();
        assertThat(liveAgents()).containsExactly("second");

        project.admin().post("/revisions/1/release", null).ok();
        assertThat(liveAgents()).containsExactly("first");
        assertThat(each(project.admin().get("/revisions"), "isLive")).containsExactly("false", "true");
        assertThat(project.admin()
                        .get("/revisions/2")
                        .ok()
                        .json()
                        .at("/spec/agents")
                        .has("second"))
                .isTrue();
        project.admin().post("/revisions/3/release", null).problem(404);
        project.admin().get("/revisions/latest").problem(404);
    }

    @Test
    void aProjectWithOnlyADraftHasNothingLive() {
        assertThat(project.draft(SMALLEST).ok().json().required("live").isNull())
                .isTrue();
        assertThat(project.admin().get("").problem(404).code()).isEqualTo("no_live_revision");
    }

    @Test
    void savesAtTheSameMomentGetDistinctNumbersAndAreListedInPages() {
        List<Integer> numbers = atOnce(yaml(project.admin()), 12).stream()
                .map(answer -> answer.ok().json().get("revision").asInt())
                .toList();

        assertThat(numbers).containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
        String cursor = project.admin()
                .get("/revisions?limit=9")
                .ok()
                .json()
                .get("next")
                .asText();
        assertThat(each(project.admin().get("/revisions?cursor=" + cursor), "revision"))
                .containsExactly("3", "2", "1");
    }

    @Test
    void ofSeveralEditsOfOneRevisionOnlyOneIsSaved() {
        project.save(SMALLEST).ok();
        String tag = project.admin().get("").header("ETag");

        List<Response> answers = atOnce(yaml(project.admin()).with("If-Match", tag), 4);

        assertThat(answers).extracting(Response::status).containsExactlyInAnyOrder(200, 412, 412, 412);
        assertThat(each(project.admin().get("/revisions"), "revision")).containsExactly("2", "1");
    }

    @Test
    void aRefusedFirstSaveListsEveryErrorAndCreatesNothing() {
        Problem problem = project.save("{entry: b, agents: {a: {tools: [calculater], modle: x}}}")
                .problem(422);
        yaml(project.admin()).with("If-Match", "*").put("", SMALLEST).problem(412);

        assertThat(problem.errors())
                .extracting(Fault::path)
                .containsExactlyInAnyOrder("entry", "agents.a.tools[0]", "agents.a.modle");
        project.admin().get("/revisions").problem(404);
    }

    @Test
    void bracesThatWillNotBeFilledAreSavedWithAWarning() {
        JsonNode saved =
                project.save("agents: {a: {instruction: 'Review {repo}'}}").ok().json();

        assertThat(saved.at("/warnings/0/path").asText()).isEqualTo("agents.a.instruction");
        assertThat(saved.at("/warnings/0/message").asText()).contains("{repo}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/x-yaml", "text/yaml; charset=utf-8", "text/x-yaml", "Application/JSON"})
    void takesTheUsualContentTypes(String type) {
        project.admin()
                .with("Content-Type", type)
                .put("", "{\"agents\": {\"a\": {}}}")
                .expect(200);
    }

    @Test
    void badRequestsAreRefusedWithTheirCause() {
        Api form = project.admin().with("Content-Type", "application/x-www-form-urlencoded");

        assertThat(form.put("", SMALLEST).problem(415).detail()).contains("application/yaml");
        assertThat(project.save("agents:\n\ta: {}").problem(400).detail()).contains("line 2", "tab");
        assertThat(project.save("").problem(400).detail()).contains("empty");
        assertThat(project.save("[".repeat(100_000)).problem(400).detail()).contains("nested");
        assertThat(project.admin().put("", "{\"agents\":").problem(400).code()).isEqualTo("malformed_json");
        assertThat(yaml(project.admin())
                        .put("?draft=yes", SMALLEST)
                        .problem(400)
                        .detail())
                .contains("draft");
        assertThat(new PlainProject("Not_A_Name").save(SMALLEST).problem(400).detail())
                .contains("lower-case");
    }

    @Test
    void aFileOfFourMebibytesIsKeptWhole() {
        String start = "agents:\n  a:\n    instruction: ";
        String instruction = "x".repeat(4 * 1024 * 1024 - start.length());

        project.save(start + instruction).ok();

        assertThat(project.admin()
                        .get("")
                        .json()
                        .at("/spec/agents/a/instruction")
                        .asText()
                        .length())
                .isEqualTo(instruction.length());
    }

    @Test
    void theSchemaIsPublished() {
        JsonNode schema =
                Stack.shared().admin().get("/api/v1/project-schema").ok().json();

        assertThat(schema.at("/$defs/agent/properties/handoffs/description").asText())
                .isNotEmpty();
    }

    private List<String> liveAgents() {
        JsonNode agents = project.admin().get("").ok().json().at("/spec/agents");
        return agents.propertyStream().map(Map.Entry::getKey).toList();
    }

    private static List<Response> atOnce(Api client, int count) {
        List<CompletableFuture<Response>> saves = Stream.generate(() -> client.sendAsync("PUT", "", SMALLEST))
                .limit(count)
                .toList();
        return saves.stream().map(CompletableFuture::join).toList();
    }
}
