package io.rookery.system.signin;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.Api;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;

/** A project and a person of one test's own, on an instance whose people come from mock-oauth2-server. */
abstract class WithProvider {
    static final String FILE = "agents: {helper: {instruction: 'Greet {user.name}.'}}";
    static final String LISTED = "https://shop.example";
    static final Map<String, String> HELLO = Map.of("input", "Hello");

    @AutoClose
    final ScriptedModel model = ScriptedModel.answering(call -> Reply.text("Hello."));

    final Stack stack;
    final MockProvider provider;
    final TestProject project;
    final String subject = UUID.randomUUID().toString();
    final String team = "team-" + UUID.randomUUID();

    WithProvider(Stack stack, MockProvider provider) {
        this.stack = stack;
        this.provider = provider;
        project = TestProject.create(stack, model, FILE);
    }

    Api person(Map<String, ?> claims) {
        return stack.api(provider.token(subject, claims));
    }

    Browser signedIn(Map<String, ?> claims) {
        Browser browser = new Browser();
        browser.visit(stack.url() + "/");
        browser.submit(MockProvider.form(subject, claims)).expect(200);
        return browser;
    }

    JsonNode setMember(Map<String, ?> member) {
        return project.admin().post("/members", member).expect(200).json();
    }

    Api platform() {
        return stack.admin().under("/api/v1");
    }

    static JsonNode me(Api caller) {
        return caller.get("/api/v1/me").expect(200).json();
    }

    static String idOf(Api caller) {
        return me(caller).required("id").asText();
    }

    static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
