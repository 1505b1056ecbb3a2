package io.rookery.system.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.system.support.Api;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.util.List;
import java.util.Map;

/**
 * A project with the server {@code shop}, and a model that makes the calls in the user's input, one line after the other:
 * a tool's name, and perhaps its arguments. Its answer is what the tools gave.
 */
public final class Clerk implements AutoCloseable {
    final ScriptedModel model = ScriptedModel.answering(Clerk::reply);
    public final TestProject project;
    final Api ann;

    Clerk(String shop) {
        this(Stack.shared(), shop, "tools: [shop]");
    }

    /** The keys of the server and of the agent, in YAML's flow style. */
    public Clerk(Stack stack, String shop, String agent) {
        project = TestProject.create(stack, model, file(shop, agent));
        ann = project.user("ann");
    }

    static String file(String shop, String agent) {
        return "{access: {groups: {everyone: [user]}}, toolServers: {shop: {%s}}, agents: {clerk: {%s}}}"
                .formatted(shop, agent);
    }

    String call(String... calls) {
        return outputOf(begin(ann, calls));
    }

    public static Run begin(Api user, String... calls) {
        return user.post("/runs", Map.of("input", String.join("\n", calls)))
                .ok()
                .as(Run.class);
    }

    public static Run answer(Api user, Run waiting, String text) {
        return user.post(
                        "/runs/" + waiting.id() + "/answers",
                        Map.of("request", requestOf(waiting).request(), "text", text))
                .ok()
                .as(Run.class);
    }

    public static PersonRequest requestOf(Run waiting) {
        assertThat(waiting.waitingFor()).as("the requests of %s", waiting).hasSize(1);
        return waiting.waitingFor().get(0);
    }

    public static String outputOf(Run run) {
        assertThat(run.status()).as("the status of %s", run).isEqualTo(RunStatus.COMPLETED);
        return run.output().asText();
    }

    List<String> offered() {
        return model.calls().get(model.calls().size() - 1).toolNames();
    }

    @Override
    public void close() {
        model.close();
    }

    private static Reply reply(ModelCall call) {
        List<String> calls = call.input().lines().toList();
        if (call.toolResults().size() >= calls.size()) {
            return Reply.text(String.join(" | ", call.toolResults()));
        }
        String[] words = calls.get(call.toolResults().size()).split(" ", 2);
        return Reply.toolCall(
                words[0], words.length == 1 ? Map.of() : Json.read(words[1].replace('\'', '"'), JsonNode.class));
    }
}
