package io.rookery.system.widget;

import static io.rookery.system.widget.Storefront.ORIGIN;
import static io.rookery.system.widget.Storefront.say;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.Fault;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Gate;
import io.rookery.system.support.Reply;
import io.rookery.system.support.Response;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What each of a widget's credentials opens, and how owners make and revoke them. */
class WidgetKeysTest {
    @AutoClose
    private final Storefront shop =
            new Storefront("agents: {desk: {instruction: Be brief.}, vault: {roles: [staff]}}", Map.of());

    private final Api owner = shop.project.admin();

    @Test
    void eachKeyOpensItsOwnRoutesAndOnlyFromTheListedOrigins() {
        String key = shop.credential("key");
        Api visitor = shop.stack.api(key).with("X-Rookery-Visitor", shop.newSecret());
        Api admin = shop.stack.api(shop.credential("adminKey"));
        String project = shop.project.path();
        for (String path : List.of(
                project, project + "/runs", project + "/agents", "/api/v1/chat/history", "/api/v1/me", "/q/openapi")) {
            visitor.get(path).expect(403);
            admin.get(path).expect(403);
        }
        visitor.post(project + "/runs", Map.of("input", "Hello")).problem(403);
        visitor.get(Storefront.PATH + "/admin").problem(403);
        admin.post(Storefront.PATH + "/visitors", null).problem(403);

        Api browser = shop.stack.anonymous();
        Response card = browser.with("Origin", ORIGIN)
                .get(Storefront.PATH + "?key=" + key)
                .ok();
        assertThat(card.header("Access-Control-Allow-Origin")).isEqualTo(ORIGIN);
        assertThat(card.body()).contains("#2563eb").doesNotContain("desk", shop.project.name());
        assertThat(shop.anonymous()
                        .with("Origin", ORIGIN + ".test")
                        .post("/messages", Map.of("text", "Hello"))
                        .problem(403)
                        .code())
                .isEqualTo("origin_not_allowed");
        browser.get(Storefront.PATH + "/admin?key=" + shop.credential("adminKey"))
                .problem(401);
        assertThat(browser.get("/widget/frame?key=" + key).ok().header("Content-Security-Policy"))
                .endsWith("frame-ancestors 'self' " + ORIGIN);
        browser.get("/widget/frame?k%65y=" + key + "&key=wk_unknown").problem(400);
        assertThat(browser.get("/widget/admin").ok().header("Content-Security-Policy"))
                .endsWith("frame-ancestors 'none'");
    }

    @Test
    void revokingACredentialCutsItsStreamsAndLeavesTheOthers() {
        try (Gate gate = new Gate()) {
            shop.model.script(call -> Reply.text("Let me see").thenHold(gate));
            String secret = shop.newSecret();
            EventStream answer = shop.visitor(secret).stream("/messages", Map.of("text", "Hello"));
            answer.await("text");

            Api page =
                    shop.stack.api(shop.revoke("key").required("key").asText()).under(Storefront.PATH);

            Await.until("the stream to be cut", answer::hasEnded);
            assertThat(shop.visitor(secret).get("").problem(401).code()).isEqualTo("invalid_key");
            Api visitor = page.with("X-Rookery-Visitor", secret).under("/conversation");
            assertThat(visitor.get("").ok().json().path("state").asText()).isEqualTo("working");
            visitor.post("/stop", null).expect(204);
            assertThat(visitor.get("").ok().json().path("state").asText()).isEqualTo("idle");

            shop.administration().get("").ok();
            Api admin =
                    shop.stack.api(shop.revoke("adminKey").required("adminKey").asText());
            shop.administration().get("").problem(401);
            admin.get(Storefront.PATH + "/admin").ok();

            String signingSecret =
                    shop.revoke("signingSecret").required("signingSecret").asText();
            Map<String, ?> claims = Map.of("sub", "ann", "exp", Instant.now().getEpochSecond() + 600);
            visitor.get("").problem(401);
            visitor.with("X-Rookery-Visitor", shop.token(claims)).get("").problem(401);
            visitor.with("X-Rookery-Visitor", Storefront.jwt("HS256", claims, signingSecret))
                    .get("")
                    .ok();

            owner.delete("/widgets/site").expect(204);
            page.get("").problem(401);
            admin.get(Storefront.PATH + "/admin").problem(401);
            assertThat(owner.get("/audit").ok().json().findValuesAsText("action"))
                    .filteredOn(action -> action.startsWith("widget."))
                    .containsExactly(
                            "widget.deleted", "widget.revoked", "widget.revoked", "widget.revoked", "widget.created");
        }
    }

    @Test
    void onlyOwnersManageWidgetsAndNobodyReadsTheSecretsAgain() {
        Api editor = shop.project.user("ed", "editor");
        String name = "widget:" + shop.page().get("").ok().json().required("id").asText();
        editor.get("/widgets").problem(403);
        assertThat(editor.get("/secrets").ok().json().required("items")).isEmpty();
        editor.delete("/secrets/" + name).problem(404);
        editor.put("/secrets/" + name, Map.of("value", "known")).problem(400);
        assertThat(shop.stack.query("select key_id from config.secret where name = ?", name))
                .hasSize(1);
        assertThat(owner.get("/widgets").ok().body() + shop.stack.query("select w::text from config.widget w"))
                .contains(shop.credential("key"))
                .doesNotContain(shop.credential("adminKey"), shop.credential("signingSecret"));

        Map<String, ?> wrong = Map.of(
                "name", "My site",
                "agent", "vault",
                "origins", List.of("HTTPS://Shop.example:443/", "*", "https://shop.example; script-src *"),
                "roles", Map.of("anonymous", List.of("user"), "signed", List.of("staff", "editor")),
                "limits", Map.of("perVisitor", 0),
                "looks", Map.of("color", "red"));
        assertThat(owner.post("/widgets", wrong).problem(422).errors())
                .map(Fault::path)
                .containsExactly(
                        "name",
                        "origins[1]",
                        "origins[2]",
                        "roles.anonymous",
                        "roles.signed",
                        "limits.perVisitor",
                        "looks.color");
        assertThat(owner.post("/widgets", Storefront.request(Map.of("agent", "rookery:model")))
                        .problem(422)
                        .errors())
                .map(Fault::path)
                .containsExactly("agent");
        assertThat(owner.post("/widgets", Storefront.request(Map.of()))
                        .problem(422)
                        .errors())
                .map(Fault::path)
                .containsExactly("name");

        String expiring = owner.post(
                        "/keys", Map.of("user", "olga", "roles", List.of("owner"), "expiresAt", "2200-01-01T00:00:00Z"))
                .ok()
                .json()
                .required("key")
                .asText();
        shop.stack
                .api(expiring)
                .post(shop.project.path() + "/widgets", Storefront.request(Map.of("name", "other")))
                .problem(403);
    }

    @Test
    void theAdminKeyChangesOneAgentAndTheLooksAndNothingElse() {
        owner.put("/variables/TONE", Map.of("value", "kind")).ok();
        owner.put("/variables/CODE", Map.of("value", "1234")).ok();
        shop.project
                .save(
                        "agents: {desk: {instruction: 'Be ${var:TONE}.'}, vault: {model: scripted/large, instruction: '${var:CODE}'}}")
                .ok();
        owner.put("/variables/TONE", Map.of("value", "not released")).ok();
        Api admin = shop.administration();
        ObjectNode file = (ObjectNode) owner.get("").ok().json().required("spec");
        assertThat(admin.get("").ok().json().at("/setup/instruction").asText()).isEqualTo("Be ${var:TONE}.");

        admin.put("", Map.of("revision", 2, "instruction", "Say ${var:CODE}")).problem(422);
        admin.put("", Map.of("revision", 2, "instruction", "Say ${secret:KEY}")).problem(422);
        admin.put("", Map.of("revision", 2, "instruction", "Hello", "model", "scripted/unlisted"))
                .problem(422);
        admin.put("", Map.of("revision", 2, "instruction", "Hello", "looks", Map.of("title", "")))
                .problem(422);
        admin.put("", Map.of("revision", 2, "tools", List.of("calculator"))).problem(400);
        admin.put("", Map.of("revision", 2, "model", "scripted/large")).problem(400);
        admin.put("", Map.of("revision", 1, "instruction", "Hello")).problem(412);
        Map<String, ?> change = Map.of(
                "revision",
                2,
                "instruction",
                "Be very ${var:TONE}.",
                "model",
                "scripted/large",
                "looks",
                Map.of("title", "Help"));
        assertThat(admin.put("", change).ok().json().at("/setup/revision").asInt())
                .isEqualTo(3);

        say(shop.anonymous(), "Hello");
        assertThat(shop.model.calls())
                .map(call -> call.model() + ": " + call.instruction())
                .containsExactly("large: Be very kind.");
        assertThat(shop.page().get("").ok().json().at("/looks/title").asText()).isEqualTo("Help");
        file.withObject("/agents/desk")
                .put("instruction", "Be very ${var:TONE}.")
                .put("model", "scripted/large");
        JsonNode live = owner.get("").ok().json();
        assertThat(live.required("spec")).isEqualTo(file);
        assertThat(live.path("savedBy").asText()).isEqualTo("widget:site/admin");
    }
}
