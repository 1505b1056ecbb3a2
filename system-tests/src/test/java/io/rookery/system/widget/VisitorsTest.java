package io.rookery.system.widget;

import static io.rookery.system.widget.Storefront.linesOf;
import static io.rookery.system.widget.Storefront.say;
import static io.rookery.system.widget.Storefront.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.Api;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.Response;
import io.rookery.system.support.ToolServer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Who a visitor is, and what they get to see. */
class VisitorsTest {
    @Test
    void onlyAnIssuedSecretOrASignedTokenNamesAVisitor() {
        try (Storefront shop = new Storefront("agents: {desk: {}}", Map.of());
                Storefront other = new Storefront("agents: {desk: {}}", Map.of())) {
            String secret = shop.newSecret();
            assertThat(say(shop.visitor(secret), "Mine")).isEqualTo("You said: Mine");
            String id = shop.stack
                    .query(
                            "select owner from runtime.sessions where session_key = ?",
                            "rookery:widget:"
                                    + shop.page()
                                            .get("")
                                            .ok()
                                            .json()
                                            .required("id")
                                            .asText())
                    .get(0);
            long now = Instant.now().getEpochSecond();
            Map<String, Object> claims = Map.of("sub", "ann", "exp", now + 600);

            assertThat(linesOf(shop.visitor(secret))).containsExactly("Mine", "You said: Mine");
            assertThat(linesOf(shop.anonymous())).isEmpty();
            assertThat(linesOf(shop.visitor(shop.token(Map.of("sub", id.replaceFirst(".*site/", ""))))))
                    .isEmpty();
            assertThat(Stream.of(
                            id,
                            secret.substring(0, secret.indexOf('.')),
                            "wv_chosen" + secret.substring(secret.indexOf('.')),
                            other.newSecret(),
                            other.token(claims),
                            Storefront.jwt("none", claims, shop.credential("signingSecret")),
                            Storefront.jwt("HS256", claims, shop.credential("key")),
                            Storefront.jwt("HS256", Map.of("sub", "ann"), shop.credential("signingSecret")),
                            shop.token(Map.of("name", "Nobody")),
                            shop.token(Map.of("sub", 7)),
                            shop.token(Map.of("sub", "ann", "exp", now - 120)),
                            shop.token(Map.of("sub", "ann", "exp", now + 48 * 3600)),
                            shop.token(Map.of("sub", "ann", "notes", "x".repeat(3000)))))
                    .map(credential ->
                            shop.visitor(credential).get("").problem(401).code())
                    .containsOnly("invalid_visitor");
            shop.page().get("/conversation").problem(401);

            shop.visitor(secret).delete("").expect(204);
            assertThat(linesOf(shop.visitor(secret))).isEmpty();
        }
    }

    @Test
    void claimsFillPlaceholdersWhileTheWidgetGivesTheRolesAndTheAgent() {
        String file = """
                entry: office
                agents:
                  office: {instruction: Office}
                  desk: {instruction: "Desk for {user.name}, plan {user.plan}, {user.id}.", handoffs: [billing]}
                  billing: {instruction: Billing, roles: [customer]}
                """;
        Map<String, ?> roles = Map.of("anonymous", List.of("user"), "signed", List.of("customer"));
        try (Storefront shop = new Storefront(file, Map.of("roles", roles))) {
            shop.model.script(call -> call.input().equals("Bill")
                            && call.instruction().startsWith("Desk")
                            && call.toolNames().contains("transfer_to_billing")
                    ? Reply.toolCall("transfer_to_billing", Map.of())
                    : Reply.text(call.instruction().lines().findFirst().orElseThrow()));
            Api ann = shop.visitor(shop.token(Map.of("sub", "4711", "name", "Ann", "plan", "gold", "id", "boss")));

            assertThat(say(ann, "Hello")).isEqualTo("Desk for Ann, plan gold, widget:site/signed/4711.");
            assertThat(say(ann, "Bill")).isEqualTo("Billing");
            assertThat(say(shop.visitor(shop.token(Map.of("sub", "4711"))), "Still there?"))
                    .isEqualTo("Billing");
            assertThat(say(shop.anonymous(), "Bill")).startsWith("Desk for Visitor, plan , widget:site/anonymous/");
            ann.post("/messages", Map.of("text", "Hello", "agent", "office")).problem(400);
            ann.post("/messages", Map.of("text", "x".repeat(4001))).problem(413);

            String secret = shop.newSecret();
            shop.project
                    .admin()
                    .put("/widgets/site", Storefront.request(Map.of("roles", Map.of("signed", List.of("user")))))
                    .ok();
            assertThat(say(shop.visitor(shop.token(Map.of("sub", "4711", "roles", "customer"))), "Bill"))
                    .startsWith("Desk");
            assertThat(shop.visitor(secret).get("").problem(403).code()).isEqualTo("sign_in_required");
            shop.page().post("/visitors", null).problem(403);

            shop.project.save("agents: {office: {}}").ok();
            assertThat(ann.post("/messages", Map.of("text", "Hello"))
                            .problem(403)
                            .detail())
                    .doesNotContain("office");
        }
    }

    @Test
    void aVisitorAnswersAndApprovesButSeesNoArgumentNestedAgentOrError() {
        try (ToolServer crm = new ToolServer()
                        .tool("refund", call -> "INTERNAL result")
                        .tool("pay", call -> "INTERNAL paid");
                Storefront shop = new Storefront(
                        """
                        providers: {scripted: {retries: 0}}
                        toolServers: {crm: {url: "%s", tools: {refund: {approval: required}, pay: {approval: {by: [staff]}}}}}
                        agents: {desk: {tools: [crm, ask_user], delegates: [helper]}, helper: {}}
                        """.formatted(crm.url()), Map.of("roles", Map.of("anonymous", List.of("staff"))))) {
            shop.model.script(VisitorsTest::clerk);
            Api visitor = shop.anonymous();

            assertThat(say(visitor, "Refund")).isEqualTo("One moment.");
            JsonNode question = visitor.get("").ok().json().required("prompt");
            assertThat(question.path("text").asText()).isEqualTo("Which order?");
            assertThat(visitor.post("/messages", Map.of("text", "Hello?"))
                            .problem(409)
                            .code())
                    .isEqualTo("session_busy");
            Map<String, String> answer =
                    Map.of("request", question.path("request").asText(), "text", "A17");
            shop.anonymous().post("/answers", answer).problem(409);
            assertThat(textOf(visitor.stream("/answers", answer))).isEmpty();

            Response approval = visitor.get("").ok();
            assertThat(approval.body()).contains("May I use `refund`?").doesNotContain("INTERNAL");
            textOf(visitor.stream(
                    "/answers",
                    Map.of("request", approval.json().at("/prompt/request").asText(), "approve", true)));

            assertThat(visitor.get("").ok().body()).contains("\"held\"").doesNotContain("INTERNAL", "prompt");
            Api sam = shop.project.user("sam", "staff");
            JsonNode request = sam.get("/requests").ok().json().at("/items/0");
            Map<String, ?> yes = Map.of("request", request.path("request").asText(), "approve", true);
            visitor.post("/answers", yes).problem(409);
            EventStream rest = visitor.events("/events");
            assertThat(rest.status()).isEqualTo(200);
            sam.post("/runs/" + request.path("run").asText() + "/answers", yes).ok();
            assertThat(textOf(rest)).isEqualTo("Done.");

            assertThat(say(visitor, "Fail")).isEmpty();
            assertThat(visitor.get("").ok().body()).contains("\"failed\"").doesNotContain("INTERNAL");
            assertThat(linesOf(visitor))
                    .containsExactly("Refund", "One moment.", "Which order?", "A17", "Done.", "Fail");
            assertThat(crm.calls()).hasSize(2);
        }
    }

    @Test
    void messagesAreLimitedForEachVisitorAndForTheWidget() {
        try (Storefront shop =
                new Storefront("agents: {desk: {}}", Map.of("limits", Map.of("perVisitor", 1, "perWidget", 2)))) {
            Api first = shop.anonymous();
            Map<String, String> hello = Map.of("text", "Hello");
            say(first, "Hello");

            Response again = first.post("/messages", hello);
            assertThat(again.problem(429).detail()).startsWith("The limit is 1 messages");
            assertThat(again.header("Retry-After")).isNotNull();
            say(shop.anonymous(), "Hello");
            assertThat(shop.anonymous().post("/messages", hello).problem(429).detail())
                    .startsWith("The limit is 2 messages");
            assertThat(linesOf(first)).hasSize(2);
            assertThat(shop.model.calls()).hasSize(2);
        }
    }

    private static Reply clerk(ModelCall call) {
        Map<String, String> arguments = Map.of("note", "INTERNAL argument");
        return switch (call.input()) {
            case "Fail" -> Reply.error(400, "INTERNAL error");
            case "Refund" ->
                switch (call.toolResults().size()) {
                    case 0 ->
                        Reply.text("One moment.").thenToolCall("delegate_to_helper", Map.of("task", "INTERNAL task"));
                    case 1 -> Reply.toolCall("ask_user", Map.of("question", "Which order?"));
                    case 2 -> Reply.toolCall("refund", arguments);
                    case 3 -> Reply.toolCall("pay", arguments);
                    default -> Reply.text("Done.");
                };
            default -> Reply.text("INTERNAL finding");
        };
    }
}
