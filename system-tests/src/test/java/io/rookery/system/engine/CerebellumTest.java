package io.rookery.system.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CerebellumTest {
    private static final String SCHEMA = """
            {"type": "object", "required": ["order_number", "amount_in_cents"], "properties": {
              "order_number": {"type": "string"}, "amount_in_cents": {"type": "integer"}, "buyer_id": {"type": "string"}}}""";
    private static final String READY = """
            {"status": "ready", "arguments": {"order_number": "A7", "amount_in_cents": 1250}}""";
    private static final String ASK = """
            {"status": "ask", "question": "Which order?"}""";

    private final ToolServer shop = new ToolServer().tool("refund", SCHEMA, Map.of(), call -> "Paid back");
    private final ScriptedModel model = ScriptedModel.echoing();

    @AfterEach
    void stop() {
        shop.close();
        model.close();
    }

    @Test
    void theBrainActsInProseAndNeverSeesASchema() {
        cerebellumSays("Sure thing!", """
                {"status": "ready", "arguments": {"order_number": "A7", "amount_in_cents": "12.50"}}""", ASK, "```json\n" + READY + "\n```");
        Api ann = user("");

        EventStream stream = ann.stream("/runs", Map.of("input", "My money, please"));

        assertThat(stream.await("run.completed").field("output"))
                .isEqualTo(
                        "[Result of refund]\nPaid back\n\nIf that is all you need, answer the user now, with no action line.");
        assertThat(shop.calls())
                .singleElement()
                .satisfies(call -> assertThat(call.arguments())
                        .isEqualTo(Json.object()
                                .put("order_number", "A7")
                                .put("amount_in_cents", 1250)
                                .put("buyer_id", "ann")));
        assertThat(stream.named("tool.called"))
                .singleElement()
                .satisfies(event -> assertThat(event.field("arguments")).contains("1250"));
        assertThat(stream.deltas()).doesNotContain("status", "It is order A7");

        ann.post(
                        "/runs",
                        Map.of(
                                "input",
                                "Thanks",
                                "session",
                                stream.await("run.accepted").field("session")))
                .ok();

        assertThat(callsOf("brain")).hasSize(4).allSatisfy(call -> {
            assertThat(call.body().has("tools")).isFalse();
            assertThat(call.body().toString())
                    .doesNotContain("order_number", "amount_in_cents", "properties", "tool_call");
        });
        assertThat(callsOf("small")).allSatisfy(call -> {
            assertThat(call.instruction()).contains("amount_in_cents").doesNotContain("buyer_id", "Be kind");
            assertThat(call.body().toString()).doesNotContain("My money");
        });
        assertThat(callsOf("small").get(1).input()).contains("JSON");
        assertThat(callsOf("small").get(2).input()).contains("/amount_in_cents", "integer");
        assertThat(callsOf("small").get(3).input()).contains("It is order A7");
        assertThat(callsOf("brain").get(1).texts("user")).first().isEqualTo("My money, please");
        assertThat(callsOf("brain").subList(2, 4))
                .as("the question was put to a copy of the history")
                .noneMatch(call -> call.body().toString().matches("(?s).*(Which order|It is order A7).*"));
    }

    @Test
    void aNegotiationWithoutEndIsBrokenOffAndCallsNothing() {
        cerebellumSays(ASK, ASK, ASK, ASK, ASK);

        assertThat(say(user("")).output().asText())
                .startsWith("[Failure of refund]")
                .doesNotContain("answer the user now")
                .contains("in 5 tries");
        assertThat(callsOf("small")).hasSize(5);
        assertThat(shop.calls()).isEmpty();
    }

    @Test
    void aCerebellumThatIsOutOfOrderEndsTheRunWithItsError() {
        model.script(call ->
                call.model().equals("small") ? Reply.error(400, "No such model") : Reply.text("[Action] refund: all"));

        assertThat(say(user("")).error().message()).contains("scripted/small", "No such model");
        assertThat(callsOf("brain")).hasSize(3);
    }

    @Test
    void theCerebellumCanDecline() {
        cerebellumSays("{\"status\": \"decline\", \"reason\": \"It was only a thought.\"}");

        assertThat(say(user("")).output().asText()).endsWith("The action was not taken. It was only a thought.");
        assertThat(shop.calls()).isEmpty();
    }

    @Test
    void aPersonApprovesTheArgumentsThatTheCerebellumMade() {
        cerebellumSays(READY);
        Api ann = user(", approval: required");

        Run waiting = say(ann);
        PersonRequest request = waiting.waitingFor().get(0);
        assertThat(request.arguments().path("amount_in_cents").asInt()).isEqualTo(1250);
        assertThat(shop.calls()).isEmpty();
        ObjectNode edited = Json.object().put("order_number", "A7").put("amount_in_cents", 600);
        ann.post(
                        "/runs/" + waiting.id() + "/answers",
                        new Answer(request.request().toString(), true, null, edited))
                .ok();

        assertThat(shop.calls()).map(call -> call.argument("amount_in_cents")).containsExactly("600");
        assertThat(callsOf("small")).hasSize(1);
    }

    @Test
    void theBrainHandsOverWithoutTheCerebellum() {
        model.script(
                call -> Reply.text(call.model().equals("brain") ? "**[Action] transfer_to_other:** not mine" : "Mine"));

        Run run = say(user(""));

        assertThat(run.output().asText()).isEqualTo("Mine");
        assertThat(callsOf("small")).isEmpty();
    }

    @Test
    void theDemoStandInPlaysBothParts() {
        Api ann = TestProject.create(model, """
                agents:
                  desk: {model: demo, cerebellum: demo, handoffs: [sums]}
                  sums: {model: demo, cerebellum: demo, tools: [calculator, current_time]}
                """).user("ann");

        Run run = ann.post("/runs", Map.of("input", "What is 12 times 7?")).ok().as(Run.class);

        assertThat(run.output().asText()).contains("= 84", "demo stand-in");
    }

    private void cerebellumSays(String... verdicts) {
        model.script(call -> {
            if (call.model().equals("small")) {
                return Reply.text(verdicts[call.texts("assistant").size()]);
            }
            if (call.input().contains("Which order?")) {
                return Reply.text("It is order A7");
            }
            return Reply.text(
                    call.input().startsWith("My money")
                            ? "They are owed it.\n[Action] refund: pay back 12.50"
                            : call.input());
        });
    }

    private Api user(String moreRules) {
        return TestProject.create(model, """
                toolServers: {shop: {url: "%s", tools: {refund: {bind: {buyer_id: "{user.id}"}%s}}}}
                agents:
                  clerk: {instruction: Be kind, model: scripted/brain, cerebellum: scripted/small, tools: [shop], handoffs: [other]}
                  other: {}
                """.formatted(shop.url(), moreRules)).user("ann");
    }

    private List<ModelCall> callsOf(String name) {
        return model.calls().stream().filter(call -> call.model().equals(name)).toList();
    }

    private static Run say(Api user) {
        return user.post("/runs", Map.of("input", "My money, please")).ok().as(Run.class);
    }
}
