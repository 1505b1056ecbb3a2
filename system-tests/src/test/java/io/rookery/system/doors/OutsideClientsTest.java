package io.rookery.system.doors;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.json.Json;
import io.rookery.system.support.Gate;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.NodeTests;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The official client of each protocol against one team, whose model does what the first word of a message says. */
class OutsideClientsTest {
    private static final String FILE = """
            toolServers:
              shop: {url: "%s", tools: {refund: {approval: required}, wire: {approval: {by: [staff]}}}}
            toolSets:
              till: {description: The shop's till, tools: [calculator, shop.refund]}
              safe: {tools: [shop], roles: [staff]}
            agents:
              desk:
                description: The front desk
                examples: [sum]
                tools: [calculator, ask_user, shop]
                handoffs: [billing]
                expose: [mcp, openai, a2a, agui]
              billing: {instruction: You are billing.}
              pricer: {roles: [buyer], outputSchema: {type: object, required: [price]}, expose: [openai, agui]}
              vault: {roles: [staff], expose: [mcp, openai, a2a, agui]}
            """;

    private static final String REFUND = """
            {"type": "object", "properties": {"order": {"type": "string", "x-mcp-header": "Order"}}}""";

    private final Map<String, Gate> gates = new ConcurrentHashMap<>();
    private final Set<String> stumbled = ConcurrentHashMap.newKeySet();

    @AutoClose
    private final ToolServer shop = new ToolServer()
            .tool("refund", REFUND, Map.of(), call -> "Refunded " + call.argument("order"))
            .tool("wire", call -> "Wired " + call.argument("order"));

    @AutoClose
    private final ScriptedModel model =
            ScriptedModel.answering(call -> script(call).withUsage(100, 10));

    @AfterEach
    void openGates() {
        gates.values().forEach(Gate::close);
    }

    @ParameterizedTest
    @CsvSource({
        "openai, openai",
        "agui, agui;agui",
        "a2a, a2a;a2a",
        "mcp, 2026-07-28;till;2025-11-25;till;by form;till by form"
    })
    void theClientsTestsPassAndEachApprovedCallIsMadeOnce(String protocol, String orders) {
        TestProject project = TestProject.create(model, FILE.formatted(shop.url()));
        Map<String, String> keys = Map.of(
                "ann", project.key("ann"),
                "bob", project.key("bob"),
                "sam", project.key("sam", "staff"),
                "buyer", project.key("bea", "buyer"),
                "reviewer", project.key("rita", "reviewer"),
                "outsider",
                        TestProject.create(model, FILE.formatted(shop.url())).key("ann", "owner", "staff"));

        NodeTests.run(
                protocol + ".test.js",
                Map.of(
                        "ROOKERY_URL",
                        Stack.shared().url(),
                        "ROOKERY_PROJECT",
                        project.name(),
                        "ROOKERY_KEYS",
                        Json.write(keys),
                        "PATH",
                        System.getenv("PATH"),
                        "JAVA_HOME",
                        System.getProperty("java.home")));

        assertThat(shop.calls()).map(call -> call.argument("order")).containsExactly(orders.split(";", -1));
    }

    private Reply script(ModelCall call) {
        if (call.instruction().contains("You are billing.")) {
            return Reply.text("Billing here");
        }
        if (call.input().equals("ask twice") && call.toolResults().size() == 1) {
            return Reply.toolCall("ask_user", Map.of("question", "Which size?"));
        }
        if (!call.toolResults().isEmpty()) {
            return Reply.text("The tool said: ", call.toolResults().get(0));
        }
        String[] words = call.input().split(" ", 2);
        return switch (words[0]) {
            case "sum" -> Reply.toolCall("calculator", Map.of("expression", "6*7"));
            case "ask" -> Reply.toolCall("ask_user", Map.of("question", "Which colour?"));
            case "refund", "wire" -> Reply.toolCall(words[0], Map.of("order", words[1]));
            case "route" -> Reply.toolCall("transfer_to_billing", Map.of());
            case "price" -> Reply.text("```json\n{\"price\": ", "7}\n```");
            case "recall" -> Reply.text(transcriptOf(call));
            case "fail" -> Reply.error(400, "Not today");
            case "stumble" -> stumbled.add(words[1]) ? Reply.text("Hello").thenCut() : Reply.text("Hel", "lo, world");
            case "hold" -> Reply.text("Hello").thenHold(gate(words[1])).thenText(", world");
            case "release" -> {
                gate(words[1]).open();
                yield Reply.text("Released");
            }
            default -> Reply.text("You said: " + call.input());
        };
    }

    private Gate gate(String name) {
        return gates.computeIfAbsent(name, ignored -> new Gate());
    }

    private static String transcriptOf(ModelCall call) {
        return call.messages().stream()
                .filter(message -> !message.path("role").asText().equals("system"))
                .map(message -> message.path("role").asText() + ": "
                        + message.path("content").asText())
                .collect(Collectors.joining(" | "));
    }
}
