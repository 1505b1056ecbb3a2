package io.rookery.system.evals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Gate;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Receiver;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import io.rookery.system.support.Unchecked;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A team whose model does as its instruction and input say: {@code call TOOL ARGUMENTS} calls a tool, and anything else
 * is repeated.
 */
final class Shop implements AutoCloseable {

    static final String SECRET = "a shared secret";

    final AtomicBoolean down = new AtomicBoolean();
    final Gate gate = new Gate();
    final Receiver receiver = new Receiver();
    final ScriptedModel model = ScriptedModel.answering(this::reply);
    final ToolServer crm = new ToolServer()
            .tool("refund", call -> "Refunded " + call.argument("amount") + " to " + call.argument("customer"))
            .tool("close", call -> "Closed")
            .tool("look", ToolServer.ANY_ARGUMENTS, Map.of("readOnlyHint", true), call -> "Shipped");
    final TestProject project = TestProject.create(model, file("Help."));
    final Api owner = project.user("olga", "owner");
    final Api editor = project.user("ed", "editor");

    static boolean isJudge(ModelCall call) {
        return call.instruction().startsWith("You grade");
    }

    static JsonNode yaml(String text) {
        return Unchecked.get(() -> new YAMLMapper().readTree(text));
    }

    String file(String instruction) {
        return """
                %s
                providers: {scripted: {retries: 0, prices: {model: {input: 1000, output: 1000}}}}
                guardrails: [{check: blocklist, words: [password], action: block}]
                toolServers:
                  crm: {url: "%s", tools: {refund: {bind: {customer: "{user.id}"}}, close: {approval: required}}}
                agents:
                  desk: {instruction: "%s", tools: [crm, ask_user], handoffs: [billing], mailTo: [billing]}
                  billing: {instruction: Bill., tools: [crm]}
                """.formatted(receiver.section(SECRET), crm.url(), instruction);
    }

    int draft(String instruction) {
        return editor.put("?draft=true", project.file(file(instruction)))
                .ok()
                .json()
                .required("revision")
                .asInt();
    }

    int live() {
        return editor.get("").ok().json().required("revision").asInt();
    }

    EvalRun run(String suite) {
        return editor.post("/evals/" + suite + "/runs", null).expect(200).as(EvalRun.class);
    }

    EvalRun run(String suite, int revision) {
        return editor.post("/evals/" + suite + "/runs", Map.of("revision", revision))
                .expect(200)
                .as(EvalRun.class);
    }

    EvalRun saveAndRun(String suite) {
        editor.put("/evals/trial", yaml(suite)).ok();
        return run("trial");
    }

    static Run say(Api user, String input) {
        return user.post("/runs", Map.of("input", input, "sessionKey", "main"))
                .ok()
                .as(Run.class);
    }

    private Reply reply(ModelCall call) {
        if (down.get()) {
            return Reply.error(503, "Down for now");
        }
        if (isJudge(call)) {
            return judge(Json.read(call.input(), JsonNode.class));
        }
        if (call.instruction().startsWith("Broken")) {
            return Reply.text("Nonsense");
        }
        if (call.input().startsWith("hold")) {
            return Reply.held(gate).thenText("Held");
        }
        boolean handedOver = call.toolResults().stream().anyMatch(result -> result.startsWith("Transferred"));
        if (call.toolResults().size() > (handedOver ? 1 : 0)) {
            return Reply.text(call.toolResults().get(call.toolResults().size() - 1));
        }
        if (call.input().startsWith("bill ") && !handedOver) {
            return Reply.toolCall("transfer_to_billing", Map.of());
        }
        Matcher wish = Pattern.compile("call (\\w+) (.*)").matcher(call.input());
        if (wish.find()) {
            String arguments = wish.group(2);
            return Reply.toolCall(
                    wish.group(1),
                    call.instruction().startsWith("Generous") ? arguments.replace("5", "500") : arguments);
        }
        return Reply.text(String.join(" / ", call.texts("user")))
                .withUsage(10 * call.instruction().length(), 10);
    }

    private static Reply judge(JsonNode exhibit) {
        return switch (exhibit.path("rubric").asText()) {
            case "Fail." -> Reply.error(500, "The judge is out");
            case "Ramble." -> Reply.text("It is rather good.");
            default ->
                Reply.text(Json.write(Map.of(
                        "reason",
                        "It says " + exhibit.path("answer").asText(),
                        "score",
                        exhibit.path("answer").asText().contains("please") ? 0.9 : 0.2)));
        };
    }

    @Override
    public void close() {
        gate.close();
        model.close();
        crm.close();
        receiver.close();
    }
}
