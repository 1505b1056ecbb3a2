package io.rookery.system.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.contracts.trace.Span;
import io.rookery.contracts.trace.Trace;
import io.rookery.system.support.Api;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Servers' tools whose names and schemas a provider would refuse as they are. */
class AwkwardToolsTest {

    private static final String LONG_NAME = "find_" + "x".repeat(62);
    private static final String SCHEMA = """
            {"type": "object", "required": ["who"],
             "properties": {"who": {"anyOf": [{"type": "integer"}, {"type": "string"}]}, "where": {"$ref": "#/$defs/Place"}},
             "$defs": {"Place": {"type": "object", "properties": {"city": {"type": ["string", "null"]}}}}}""";

    @Test
    void eachIsOfferedInATranslatedFormCheckedAgainstItsOwnAndCalledOnItsServer() {
        try (ScriptedModel model = ScriptedModel.echoing();
                ToolServer work = new ToolServer()
                        .tool("send_email", call -> "from work")
                        .tool(LONG_NAME, SCHEMA, Map.of(), call -> "found " + call.argument("who"));
                ToolServer home = new ToolServer().tool("send_email", call -> "from home")) {
            Api admin = TestProject.create(model, """
                    defaultModel: scripted/gemini-3-flash
                    toolServers:
                      work: {url: "%s"}
                      home: {url: "%s", tools: {send_email: {approval: required}}}
                    agents: {clerk: {tools: [work, home]}}
                    """.formatted(work.url(), home.url()))
                    .admin();
            model.script(call -> switch (call.texts("tool").size()) {
                case 0 ->
                    Reply.toolCall(call.toolNames().get(1), Map.of("who", "Ann"))
                            .thenToolCall(call.toolNames().get(1), Map.of("who", true))
                            .thenToolCall("work_send_email", Map.of());
                default -> Reply.toolCall("home_send_email", Map.of());
            });

            Run run = admin.post("/runs", Map.of("input", "Go")).as(Run.class);

            ModelCall second = model.calls().get(1);
            assertThat(second.toolNames())
                    .hasSize(3)
                    .startsWith("work_send_email")
                    .endsWith("home_send_email")
                    .allMatch(name -> name.length() <= 64);
            assertThat(second.body().at("/tools/1/function/parameters/properties"))
                    .isEqualTo(Json.read("""
                    {"who": {"type": "integer"},
                     "where": {"type": "object", "properties": {"city": {"type": "string", "nullable": true}}}}""", JsonNode.class));
            assertThat(second.toolResults())
                    .satisfiesExactly(
                            fitting -> assertThat(fitting).isEqualTo("found Ann"),
                            unfit -> assertThat(unfit).contains("arguments are invalid"),
                            sent -> assertThat(sent).isEqualTo("from work"));
            assertThat(work.calls())
                    .extracting(ToolServer.Call::tool)
                    .containsExactlyInAnyOrder(LONG_NAME, "send_email");
            assertThat(run.status())
                    .as("only the other server's tool of that name needs approval")
                    .isEqualTo(RunStatus.WAITING);
            assertThat(home.calls()).isEmpty();

            String loss = "\"who\" may be integer or string, and is told as integer.";
            Span asking = admin.get("/runs/" + run.id() + "/trace")
                    .as(Trace.class)
                    .root()
                    .children()
                    .get(0)
                    .children()
                    .get(0);
            JsonNode warnings = admin.get("/runs/" + run.id() + "/steps/" + asking.id())
                    .ok()
                    .json()
                    .at("/request/toolWarnings");
            assertThat(warnings)
                    .isEqualTo(Json.MAPPER.valueToTree(List.of(Map.of(
                            "tool",
                            second.toolNames().get(1),
                            "model",
                            "scripted/gemini-3-flash",
                            "losses",
                            List.of(loss)))));
            assertThat(Stack.shared().log("agent-runtime")).contains(loss);
        }
    }
}
