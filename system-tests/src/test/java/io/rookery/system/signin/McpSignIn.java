package io.rookery.system.signin;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.json.Json;
import io.rookery.system.support.Api;
import io.rookery.system.support.NodeTests;
import io.rookery.system.support.Stack;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class McpSignIn extends WithProvider {

    McpSignIn(Stack stack, MockProvider provider) {
        super(stack, provider);
    }

    @Test
    void theOfficialClientSignsInAndActsAsThatPerson() {
        project.save("""
                access: {groups: {%s: [user]}}
                agents: {helper: {instruction: 'Greet {user.name}.', expose: [mcp, openai, agui]}}""".formatted(team)).ok();
        Map<String, ?> claims = Map.of("name", "Ann", "groups", List.of(team), "aud", MockProvider.CLIENT);

        NodeTests.run(
                "mcp-sign-in.test.js",
                Map.of(
                        "MCP_URL",
                        stack.url() + "/mcp/" + project.name(),
                        "CLIENT_ID",
                        "an-mcp-client",
                        "SIGN_IN_FORM",
                        Json.write(MockProvider.form(subject, claims))));

        assertThat(model.calls())
                .singleElement()
                .satisfies(call -> assertThat(call.instruction()).contains("Greet Ann."));
        Api ann = person(claims);
        assertThat(ann.with("X-Rookery-Project", project.name())
                        .get("/v1/models")
                        .ok()
                        .body())
                .contains(project.name() + "/helper");
        ann.post("/agui/" + project.name() + "/helper", Map.of()).problem(400);
        stack.api(provider.token("stranger", Map.of()))
                .post("/mcp/" + project.name(), Map.of())
                .problem(404);
    }
}
