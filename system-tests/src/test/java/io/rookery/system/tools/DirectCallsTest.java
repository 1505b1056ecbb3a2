package io.rookery.system.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.system.audit.Records;
import io.rookery.system.support.Api;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Runs that call one tool and no model. */
class DirectCallsTest {

    private static final String FILE = """
            guardrails:
              - {check: blocklist, words: [forbidden], action: block, on: [toolArguments]}
              - {check: blocklist, words: [hunter2], action: redact, mask: "***", on: [toolResults]}
            toolServers:
              shop:
                url: "%1$s"
                tools: {refund: {approval: {by: [staff]}, bind: {customer: "{user.id}"}}}
              twin: {url: "%1$s"}
              gone: {url: "%1$s", headers: {X-Key: "${secret:UNSET}"}}
            toolSets:
              counter: {description: For the counter, tools: [calculator, shop.echo, shop.refund], roles: [clerk]}
              wide: {tools: [shop.echo, gone]}
            agents: {desk: {}}
            """;

    private static final String PICTURE = """
            {"content": [{"type": "image", "mimeType": "image/png", "data": "AAECAwQF"}],
             "structuredContent": {"password": "hunter2", "key": "open-sesame"}}""";

    @AutoClose
    private final ToolServer shop = new ToolServer()
            .tool("echo", "{\"type\": \"object\", \"required\": [\"text\"]}", Map.of(), call -> call.argument("text"))
            .tool(
                    "refund",
                    "{\"type\": \"object\", \"properties\": {\"customer\": {}}}",
                    Map.of(),
                    call -> "Refunded to " + call.argument("customer"))
            .tool("purge", call -> Json.read(PICTURE, JsonNode.class));

    @AutoClose
    private final ScriptedModel model = ScriptedModel.echoing();

    private final TestProject project = TestProject.create(model, FILE.formatted(shop.url()));
    private final String clerksKey = project.key("cleo", "clerk");
    private final Api clerk = Stack.shared().api(clerksKey).under(project.path());

    @Test
    void aCallIsARunUnderTheRulesOfAnyOther() {
        Api keyed = clerk.with("Idempotency-Key", "once");
        Run echoed = call(keyed, "shop.echo", Map.of("text", "It is hunter2"));
        assertThat(echoed.output().asText()).isEqualTo("It is ***");
        assertThat(call(keyed, "shop.echo", Map.of("text", "It is hunter2"))).isEqualTo(echoed);
        assertThat(clerk.get("/runs/" + echoed.id() + "/trace").ok().json().findValuesAsText("name"))
                .contains("tools:counter", "shop.echo");

        assertThat(call(clerk, "shop.echo", Map.of("text", "forbidden")).error().code())
                .isEqualTo("guardrail_blocked");
        assertThat(call(clerk, "shop.echo", Map.of()).error().code()).isEqualTo("invalid_call");
        for (String outside : List.of("shop.purge", "twin.echo", "shop", "current_time", "ask_user")) {
            assertThat(call(clerk, outside, Map.of()).error().code())
                    .as(outside)
                    .isEqualTo("unknown_tool");
        }

        Run waiting = call(clerk, "shop.refund", Map.of("customer", "somebody else"));
        Map<String, ?> approval = Map.of("request", waiting.waitingFor().get(0).request(), "approve", true);
        clerk.post("/runs/" + waiting.id() + "/answers", approval).problem(403);
        project.user("sam", "staff")
                .post("/runs/" + waiting.id() + "/answers", approval)
                .ok();
        assertThat(clerk.events("/runs/" + waiting.id() + "/events")
                        .await("run.completed")
                        .field("output"))
                .isEqualTo("Refunded to cleo");
        assertThat(Records.await(project.admin(), "action=approval.granted", 1)
                        .get(0)
                        .details())
                .containsEntry("tool", "shop.refund");
        assertThat(shop.calls()).map(ToolServer.Call::tool).containsExactly("echo", "refund");
        assertThat(model.calls()).isEmpty();

        Run next = clerk.post("/runs", Map.of("input", "Thanks", "session", echoed.session()))
                .ok()
                .as(Run.class);
        assertThat(next.agent()).isEqualTo("desk");
        assertThat(model.calls().get(0).texts("tool")).containsExactly("It is ***");
        assertThat(clerk.post("/runs/" + echoed.id() + "/fork", Map.of("step", 0))
                        .ok()
                        .as(Run.class)
                        .output())
                .isEqualTo(echoed.output());
    }

    @Test
    void aSetIsForItsRolesAndAllToolsAreForEditors() {
        Api ann = project.user("ann");
        Api editor = project.user("ed", "editor");
        Map<String, ?> purge = Map.of("tool", "shop.purge");

        ann.post("/tool-calls", Map.of("set", "counter", "tool", "calculator")).problem(403);
        ann.post("/tool-calls", Map.of("set", "other", "tool", "calculator")).problem(422);
        clerk.post("/tool-calls", purge).problem(403);
        clerk.post("/runs", Map.of("agent", "rookery:tools", "input", purge)).problem(403);
        editor.post("/tool-calls", Map.of()).problem(422);
        assertThat(ann.get("/tool-sets").ok().json().findValuesAsText("name")).containsExactly("wide");
        assertThat(shop.calls()).isEmpty();

        assertThat(editor.post("/tool-calls", purge).ok().as(Run.class).output().asText())
                .contains("is not shown", "***")
                .doesNotContain("hunter2");
        assertThat(editor.get("/tools?server=shop").ok().json().findValuesAsText("reference"))
                .containsExactly("shop.echo", "shop.refund", "shop.purge");
        assertThat(editor.get("/tools?server=gone")
                        .ok()
                        .json()
                        .required("error")
                        .asText())
                .contains("UNSET");
    }

    @Test
    void aServerThatIsDownTakesOnlyItsOwnToolsFromAPublishedSet() {
        JsonNode listed = overMcp("tools/list", Map.of());

        assertThat(listed.findValuesAsText("name")).containsExactly("shop_echo", "rookery_get_result");
        assertThat(listed.required("ttlMs").asInt()).isZero();
        assertThat(overMcp("tools/call", Map.of("name", "shop_echo", "arguments", Map.of("text", "Hi")))
                        .at("/content/0/text")
                        .asText())
                .isEqualTo("Hi");
        assertThat(overMcp("tools/call", Map.of("name", "gone_echo"))
                        .at("/content/0/text")
                        .asText())
                .contains("cannot be reached at the moment: gone");
    }

    @Test
    void aResultIsPassedOnWholeUnlessItHoldsASecret() {
        project.admin().put("/secrets/KEY", Map.of("value", "open-sesame")).ok();
        project.save("""
                toolServers: {shop: {url: "%1$s"}, keyed: {url: "%1$s", headers: {X-Key: "${secret:KEY}"}}}
                toolSets: {wide: {tools: [shop, keyed]}}
                agents: {desk: {}}
                """.formatted(shop.url())).ok();

        ObjectNode whole = (ObjectNode) overMcp("tools/call", Map.of("name", "shop_purge"));
        JsonNode hidden = overMcp("tools/call", Map.of("name", "keyed_purge"));

        assertThat(whole.retain("content", "structuredContent")).isEqualTo(Json.read(PICTURE, JsonNode.class));
        assertThat(hidden.toString()).contains("[secret]").doesNotContain("open-sesame");
    }

    @Test
    void aSetOffersToConnectToAServerThatWantsTheUsersOwnAccount() {
        try (Issuer issuer = new Issuer()) {
            project.save("""
                    toolServers: {shop: {url: "%s", auth: {type: user}}}
                    toolSets: {wide: {tools: [shop.whoami]}}
                    agents: {desk: {}}
                    """.formatted(issuer.shop.url())).ok();

            assertThat(overMcp("tools/list", Map.of()).findValuesAsText("name"))
                    .containsExactly("connect_to_shop", "rookery_get_result");
            JsonNode waiting = overMcp("tools/call", Map.of("name", "connect_to_shop"));

            PersonRequest request = clerk.get(
                            "/runs/" + waiting.at("/_meta/io.rookery~1run_id").asText())
                    .ok()
                    .as(Run.class)
                    .waitingFor()
                    .get(0);
            assertThat(request.kind()).isEqualTo(PersonRequest.Kind.CONNECTION);
            assertThat(waiting.at("/content/0/text").asText()).contains(request.link());
            assertThat(project.admin()
                            .get("/tools?server=shop")
                            .ok()
                            .json()
                            .required("needsConnection")
                            .asBoolean())
                    .isTrue();
        }
    }

    private JsonNode overMcp(String method, Map<String, ?> params) {
        return Stack.shared()
                .api(clerksKey)
                .post(
                        "/mcp/" + project.name() + "/wide",
                        Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params))
                .ok()
                .json()
                .required("result");
    }

    private static Run call(Api caller, String tool, Map<String, ?> arguments) {
        return caller.post("/tool-calls", Map.of("set", "counter", "tool", tool, "arguments", arguments))
                .ok()
                .as(Run.class);
    }
}
