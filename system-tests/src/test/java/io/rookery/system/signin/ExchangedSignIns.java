package io.rookery.system.signin;

import static io.rookery.system.tools.Clerk.begin;
import static io.rookery.system.tools.Clerk.outputOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Stack;
import io.rookery.system.support.ToolServer;
import io.rookery.system.tools.Clerk;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A person's sign-in becomes a token for a tool server that the operator has named. */
abstract class ExchangedSignIns extends WithProvider {
    private final ToolServer shop;

    ExchangedSignIns(Stack stack, MockProvider provider, ToolServer shop) {
        super(stack, provider);
        this.shop = shop;
    }

    /** Its tool says for whom and for what the token is that it was shown. */
    static ToolServer shop() {
        return new ToolServer().tool("whoami", call -> {
            JsonNode claims = Json.read(
                    Base64.getUrlDecoder()
                            .decode(call.headers().get("Authorization").split("\\.", -1)[1]),
                    JsonNode.class);
            return claims.required("sub").asText() + " at "
                    + claims.required("aud").asText();
        });
    }

    @Test
    void aTokenOrABrowsersSignInIsExchangedAndAKeyIsNot() {
        try (Clerk clerk = clerkOf(shop)) {
            Api byToken =
                    stack.api(provider.token("by-token-" + subject, Map.of())).under(clerk.project.path());
            Browser browser = signedIn(Map.of());

            assertThat(outputOf(begin(byToken, "whoami"))).isEqualTo("by-token-" + subject + " at shop-api");
            assertThat(outputOf(begin(browser.script(stack.url()).under(clerk.project.path()), "whoami")))
                    .isEqualTo(subject + " at shop-api");
            assertThat(browser.cookiesOf(stack.url()).get("rookery_tokens")).doesNotContain(".");

            String id = idOf(person(Map.of()));
            Api keyInTheirName = clerk.project.user(id);
            assertThat(keyInTheirName.get("/runs").ok().json().required("items"))
                    .as("the same user's runs")
                    .hasSize(1);
            assertThat(outputOf(begin(keyInTheirName, "whoami"))).doesNotContain("shop-api");
        }
    }

    @Test
    void aKeyInAPersonsNameNeitherSteersNorAnswersTheirRun() {
        try (Clerk clerk =
                new Clerk(stack, "url: '" + shop.url() + "', auth: {type: exchange}", "tools: [shop, ask_user]")) {
            Api person = person(Map.of()).under(clerk.project.path());
            Api key = clerk.project.user(idOf(person(Map.of())));
            Run waiting = begin(person, "ask_user {'question': 'Go on?'}");

            key.with("Prefer", "respond-async")
                    .post("/runs", Map.of("input", "whoami", "session", waiting.session(), "onBusy", "steer"))
                    .ok();
            key.post(
                            "/runs/" + waiting.id() + "/answers",
                            Map.of("request", Clerk.requestOf(waiting).request(), "text", "Yes"))
                    .problem(403);

            assertThat(outputOf(Clerk.answer(person, waiting, "Of course"))).isEqualTo("Of course");
        }
    }

    @Test
    void aServerThatTheOperatorHasNotNamedGetsNoToken() {
        try (ToolServer editors = shop();
                Clerk clerk = clerkOf(shop)) {
            Api person = person(Map.of()).under(clerk.project.path());
            assertThat(outputOf(begin(person, "whoami"))).endsWith("shop-api");

            clerk.project
                    .save(
                            "{access: {groups: {everyone: [user]}}, toolServers: {shop: {url: '%s', auth: {type: exchange}}}, agents: {clerk: {tools: [shop]}}}"
                                    .formatted(editors.url()))
                    .ok();
            begin(person, "whoami");

            assertThat(editors.calls()).isEmpty();
        }
    }

    private Clerk clerkOf(ToolServer server) {
        return new Clerk(stack, "url: '" + server.url() + "', auth: {type: exchange}", "tools: [shop]");
    }
}
