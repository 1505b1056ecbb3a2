package io.rookery.runtime.tool;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.ToolListing;
import io.rookery.projectfile.spec.AgentSpec;
import io.rookery.projectfile.spec.ToolRules;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.message.ToolCall;
import io.rookery.runtime.core.prompt.AnswerForm;
import io.rookery.runtime.core.tool.PlannedCall;
import io.rookery.runtime.core.tool.ServerTool;
import io.rookery.runtime.core.tool.ToolTarget;
import io.rookery.runtime.model.ModelReply;
import io.rookery.runtime.model.ToolOffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolboxTest {
    private static final AgentSpec AGENT = Json.read("{}", AgentSpec.class);
    private static final String ANYTHING = "{'type': 'object'}";

    @Test
    void aNameThatIsTooLongGetsAStableAliasThatLeadsBack() {
        String name = "n".repeat(67);
        Toolbox toolbox = toolbox(tool("crm", name + "a", ANYTHING), tool("crm", name + "b", ANYTHING));

        assertThat(names(toolbox)).doesNotHaveDuplicates().allMatch(alias -> alias.length() <= 64);
        assertThat(names(toolbox(tool("crm", name + "b", ANYTHING))))
                .containsExactly(names(toolbox).get(1));
        assertThat(plan(toolbox, names(toolbox).get(1), "{}").target()).isEqualTo(new ServerTool("crm", name + "b"));
    }

    @Test
    void namesThatClashAreToldApart() {
        Toolbox toolbox = toolbox(
                tool("gmail", "send_email", ANYTHING),
                tool("outlook", "send_email", ANYTHING),
                tool("gmail", "send-email", ANYTHING),
                tool("crm", "calculator", ANYTHING),
                BuiltInTools.named("calculator"),
                tool("crm", "transfer_to_billing", ANYTHING),
                TeamTools.handoff("billing", AGENT));

        assertThat(names(toolbox))
                .containsExactly(
                        "gmail_send_email",
                        "outlook_send_email",
                        "send-email",
                        "calculator",
                        "builtin_calculator",
                        "crm_transfer_to_billing",
                        "transfer_to_billing");
        assertThat(plan(toolbox, "outlook_send_email", "{}").target())
                .isEqualTo(new ServerTool("outlook", "send_email"));
    }

    @Test
    void namesThatClashOnlyOnceCleanedAreToldApartToo() {
        Toolbox toolbox =
                toolbox(tool("crm", "a.b", ANYTHING), tool("crm", "a/b", ANYTHING), tool("crm", "crm_a_b", ANYTHING));

        assertThat(names(toolbox)).hasSize(3).endsWith("crm_a_b").allMatch(name -> name.matches("\\w+"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "  ", "null", "{}"})
    void emptyArgumentsAreAnEmptyObject(String arguments) {
        PlannedCall call = plan(toolbox(BuiltInTools.named("current_time")), "current_time", arguments);

        assertThat(call)
                .isEqualTo(new PlannedCall(
                        new ToolCall("id", "current_time", Json.object()), new ToolTarget.BuiltIn("current_time")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"expression\": ", "[1]", "{}{}", "one plus one"})
    void malformedArgumentsAreNeverPassedOn(String arguments) {
        PlannedCall call = plan(toolbox(BuiltInTools.named("calculator")), "calculator", arguments);

        assertThat(reason(call)).contains("must be one JSON object");
        assertThat(call.call().arguments()).isEmpty();
    }

    @Test
    void argumentsAreCheckedAgainstTheToolsOwnSchema() {
        Toolbox toolbox = toolbox(
                tool(
                        "crm",
                        "find",
                        "{'type': 'object', 'required': ['who'], 'properties': {'who': {'$ref': '#/$defs/id'}}, '$defs': {'id': {'anyOf': [{'type': 'integer'}, {'type': 'null'}]}}}"));

        assertThat(plan(toolbox, "find", "{\"who\": null}").target()).isInstanceOf(ServerTool.class);
        assertThat(reason(plan(toolbox, "find", "{\"who\": \"Ann\"}"))).contains("who", "integer");
        assertThat(reason(plan(toolbox, "find", "{}"))).contains("who");
        assertThat(reason(plan(toolbox, "fnid", "{}"))).contains("no tool named fnid", "find");
    }

    @Test
    void aSchemaThatCannotBeUsedDoesNotStopTheCall() {
        Toolbox toolbox =
                toolbox(tool("crm", "find", "{'type': 'object', 'properties': {'who': {'$ref': '#/$defs/missing'}}}"));

        assertThat(plan(toolbox, "find", "{\"who\": 1}").target()).isInstanceOf(ServerTool.class);
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aSchemaThatAsksForEndlessWorkIsLeftToItsServer() {
        String doubling = IntStream.range(0, 40)
                .mapToObj(i ->
                        "'d%d': {'allOf': [{'$ref': '#/$defs/d%d'}, {'$ref': '#/$defs/d%2$d'}]}, ".formatted(i, i + 1))
                .collect(Collectors.joining());
        Toolbox toolbox = toolbox(
                tool("crm", "find", "{'$ref': '#/$defs/d0', '$defs': {" + doubling + "'d40': {'type': 'object'}}}"));

        assertThat(plan(toolbox, "find", "{}").target()).isInstanceOf(ServerTool.class);
    }

    @Test
    void patternsAreMatchedAndOneThatWouldExplodeIsLeftToItsServer() {
        Toolbox toolbox = toolbox(
                tool(
                        "crm",
                        "find",
                        "{'properties': {'name': {'type': 'string'}}, 'patternProperties': {'^x': {'type': 'number'}}}"),
                tool("crm", "huge", "{'properties': {'name': {'pattern': '((a{1000}){1000}){1000}'}}}"));

        assertThat(plan(toolbox, "find", "{\"name\": \"n\", \"x1\": 1}").target())
                .isInstanceOf(ServerTool.class);
        assertThat(reason(plan(toolbox, "find", "{\"x1\": \"n\"}"))).contains("x1");
        assertThat(plan(toolbox, "huge", "{\"name\": \"n\"}").target()).isInstanceOf(ServerTool.class);
    }

    @Test
    void aBrokenExpectedSchemaNeverPassesAnAnswer() {
        Toolbox toolbox = toolbox(BuiltInTools.named("run_subtask"));
        Outcome.Reply five = new Outcome.Reply("```json 5```", List.of(), null, 0);

        assertThat(reason(plan(
                        toolbox,
                        "run_subtask",
                        json("{'persona': 'p', 'task': 't', 'expected_schema': {'type': 'objekt'}}")
                                .toString())))
                .contains("in expected_schema, /type");
        assertThat(AnswerCheck.of(five, new AnswerForm(json("{'$ref': '#/nope'}"), List.of()))
                        .text())
                .contains("cannot be checked");
        assertThat(AnswerCheck.of(five, new AnswerForm(json("{'type': 'integer'}"), List.of())))
                .extracting(Outcome::value)
                .hasToString("5");
    }

    @Test
    void aBoundArgumentIsHiddenFromTheModelAndCannotBeSetByIt() {
        ToolListing.Tool refund = new ToolListing.Tool(
                "refund",
                "",
                json(
                        "{'type': 'object', 'required': ['customer', 'amount'], 'properties': {'customer': {}, 'amount': {}}}"),
                false);
        Toolbox toolbox = toolbox(Candidate.onServer(
                "crm", refund, new ToolRules(null, Map.of("customer", TextNode.valueOf("{user.id}")), null)));

        assertThat(toolbox.offers().get(0).parameters().toString())
                .doesNotContain("customer")
                .contains("amount");
        assertThat(plan(toolbox, "refund", "{\"amount\": 1, \"customer\": \"bob\"}")
                        .call()
                        .arguments())
                .isEqualTo(json("{'amount': 1}"));
    }

    @Test
    void onlyTheFirstTransferOfAReplyIsMade() {
        Toolbox toolbox = toolbox(TeamTools.handoff("a", AGENT), TeamTools.handoff("b", AGENT));

        List<PlannedCall> calls = toolbox.plan(
                List.of(new ModelReply.Call("1", "transfer_to_b", ""), new ModelReply.Call("2", "transfer_to_a", "")));

        assertThat(calls.get(0).target()).isEqualTo(new ToolTarget.Handoff("b", false));
        assertThat(reason(calls.get(1))).contains("first transfer");
    }

    private static Toolbox toolbox(Candidate... candidates) {
        return new Toolbox(List.of(candidates), List.of(), "");
    }

    private static Candidate tool(String server, String name, String schema) {
        return Candidate.onServer(server, new ToolListing.Tool(name, "", json(schema), false), ToolRules.NONE);
    }

    private static ObjectNode json(String text) {
        return Json.read(text.replace('\'', '"'), ObjectNode.class);
    }

    private static List<String> names(Toolbox toolbox) {
        return toolbox.offers().stream().map(ToolOffer::name).toList();
    }

    private static PlannedCall plan(Toolbox toolbox, String name, String arguments) {
        return toolbox.plan(List.of(new ModelReply.Call("id", name, arguments))).get(0);
    }

    private static String reason(PlannedCall call) {
        return ((ToolTarget.Invalid) call.target()).reason();
    }
}
