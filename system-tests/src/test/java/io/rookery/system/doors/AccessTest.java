package io.rookery.system.doors;

import static io.rookery.system.doors.Desk.input;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.system.support.Api;
import io.rookery.system.support.Response;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AccessTest {
    private final Stack stack = Stack.shared();

    @AutoClose
    private final Desk desk = new Desk();

    @Test
    void withoutAValidKeyOnlyHealthAnswers() {
        for (String path : List.of(
                "/api/v1/projects",
                "/api/v1/project-schema",
                desk.project.path() + "/runs",
                "/q/metrics",
                "/q/openapi",
                "/q/swagger-ui/",
                "/q/health/../metrics",
                "/nothing")) {
            Response refused = stack.anonymous().get(path);
            assertThat(refused.problem(401).code()).isEqualTo("unauthenticated");
            assertThat(refused.header("WWW-Authenticate")).contains("realm=");
            assertThat(stack.api("no-such-key").get(path).problem(401).code()).isEqualTo("invalid_key");
        }
        stack.anonymous().post(desk.project.path() + "/runs", input("Hi")).problem(401);

        assertThat(stack.anonymous().get("/api/v1/health").expect(200).body()).isEqualTo("{\"status\":\"ok\"}");
        stack.anonymous().get("/q/health/ready").expect(200);
        assertThat(desk.model.calls()).isEmpty();
    }

    @Test
    void aRevokedKeyIsRefusedAtOnce() {
        JsonNode key = desk.project
                .admin()
                .post("/keys", Map.of("user", "bob", "roles", List.of("user")))
                .ok()
                .json();
        Api bob = stack.api(key.path("key").asText()).under(desk.project.path());
        bob.post("/runs", input("Hi")).expect(200);

        desk.project.admin().delete("/keys/" + key.path("id").asText()).ok();

        assertThat(bob.post("/runs", input("Hi")).problem(401).code()).isEqualTo("invalid_key");
    }

    @Test
    void knowingTheIdsOfARunAndItsSessionGivesNobodyElseAnything() {
        desk.holdMidMessage();
        Run run = desk.ann
                .with("Prefer", "respond-async")
                .post("/runs", input("My secret"))
                .expect(202)
                .as(Run.class);
        desk.gate.awaitArrivals(1);
        TestProject other = TestProject.create(desk.model, Desk.FILE);
        List<Api> strangers = List.of(
                desk.project.user("bob"),
                desk.project.user("olga", "owner"),
                desk.project.admin(),
                other.user("ann"),
                stack.api(other.key("ann", "owner")).under(desk.project.path()));

        for (Api stranger : strangers) {
            stranger.get("/runs/" + run.id()).problem(404);
            stranger.get("/runs/" + run.id() + "/events").problem(404);
            stranger.post("/runs/" + run.id() + "/cancel", null).problem(404);
            stranger.post("/runs/" + run.id() + "/answers", new Answer("r1", true, null, null))
                    .problem(404);
            stranger.get("/sessions/" + run.session()).problem(404);
            stranger.get("/sessions/" + run.session() + "/messages").problem(404);
            stranger.delete("/sessions/" + run.session()).problem(404);
            stranger.post("/runs", Map.of("input", "Tell me", "session", run.session()))
                    .problem(404);
            for (String list : List.of("/runs", "/runs?session=" + run.session(), "/sessions")) {
                assertThat(stranger.get(list).body())
                        .doesNotContain(run.session().toString());
            }
        }

        desk.gate.open();
        desk.awaitStatus(run.id(), RunStatus.COMPLETED);
        assertThat(desk.model.calls()).hasSize(1);
    }

    @Test
    void aSessionKeyNamesAnotherSessionForEachUser() {
        Run anns = desk.run(Map.of("input", "My secret", "sessionKey", "main"));

        Run bobs = desk.project
                .user("bob")
                .post("/runs", Map.of("input", "Tell me", "sessionKey", "main"))
                .as(Run.class);

        assertThat(bobs.session()).isNotEqualTo(anns.session());
        assertThat(desk.model.calls().get(1).texts("user")).containsExactly("Tell me");
    }

    @Test
    void theServicesOwnRoutesCannotBeReachedByAnySpelling() {
        String name = desk.project.name();
        for (String target : List.of("internal/heads/" + name, "acting/projects/" + name + "/models")) {
            for (String up : List.of("../", "%2e%2e/", "..%2f", "..;/", "%252e%252e/", "..%5c")) {
                stack.admin().get("/api/v1/projects/" + up.repeat(3) + target).problem(404);
                stack.admin()
                        .get(desk.project.path() + "/runs/" + up.repeat(5) + target)
                        .problem(404);
            }
            stack.admin().get("/" + target).problem(404);
        }
    }

    @Test
    void aCallerHeaderFromOutsideIsNotPassedOn() {
        desk.ann.with("Rookery-Caller", "made.up").get("/runs").expect(200);
        stack.anonymous()
                .with("Rookery-Caller", "made.up")
                .get("/api/v1/projects")
                .problem(401);
    }

    @Test
    void metricsAreTheAdministratorsAndHoldNothingThatClientsChoose() {
        desk.ann.get("/runs").ok();
        stack.anonymous().get("/" + desk.project.name()).problem(401);

        stack.api(desk.project.key("olga", "owner")).get("/q/metrics").problem(403);
        assertThat(stack.admin().get("/q/metrics").ok().body())
                .contains(
                        "rookery_gateway_requests_seconds_count{area=\"runtime\",service=\"gateway-service\",status=\"200\"}")
                .doesNotContain(desk.project.name());
    }
}
