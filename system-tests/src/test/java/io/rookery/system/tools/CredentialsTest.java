package io.rookery.system.tools;

import static io.rookery.system.tools.Clerk.answer;
import static io.rookery.system.tools.Clerk.begin;
import static io.rookery.system.tools.Clerk.outputOf;
import static io.rookery.system.tools.Clerk.requestOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.LoopbackServer;
import io.rookery.system.support.Response;
import io.rookery.system.support.Stack;
import io.rookery.system.support.ToolServer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a server is shown of the project and of each user. */
class CredentialsTest {
    private final Stack stack = Stack.shared();

    @AutoClose
    private final Issuer issuer = new Issuer();

    private final String byUser = "url: '" + issuer.shop.url() + "', auth: {type: user}";

    @Test
    void aHeaderNamesTheUserAsDataAndIsNeverSentEmpty() {
        try (ToolServer server =
                        new ToolServer().tool("whoami", call -> call.headers().get("X-User"));
                Clerk clerk = new Clerk(
                        "url: '" + server.url() + "', headers: {X-User: '{user.endUser}', X-Key: '${secret:KEY}'}")) {
            clerk.project.admin().put("/secrets/KEY", Map.of("value", "key")).ok();
            String key = clerk.project
                    .admin()
                    .post("/keys", Map.of("user", "site", "endUsers", Map.of()))
                    .ok()
                    .json()
                    .required("key")
                    .asText();
            Api backEnd = stack.api(key).under(clerk.project.path());

            assertThat(outputOf(begin(backEnd.with("X-Rookery-User", "${secret:KEY}"), "whoami")))
                    .isEqualTo("$%7Bsecret:KEY%7D");
            assertThat(outputOf(begin(backEnd.with("X-Rookery-User", "4711"), "whoami")))
                    .isEqualTo("4711");
            clerk.call("whoami");

            assertThat(server.calls()).hasSize(2);
            assertThat(clerk.offered()).as("for Ann, who is no end user").isEmpty();
        }
    }

    @Test
    void aProjectsTokenIsSharedAndRenewedButItsSessionsAreNot() {
        try (Clerk clerk = new Clerk(
                "url: '%s', auth: {type: client, issuer: '%s', clientId: rookery, clientSecret: '${secret:OAUTH}'}"
                        .formatted(issuer.shop.url(), issuer.url()))) {
            clerk.project
                    .admin()
                    .put("/secrets/OAUTH", Map.of("value", Issuer.SECRET))
                    .ok();

            assertThat(clerk.call("whoami")).isEqualTo("project Bearer [secret]");
            begin(clerk.project.user("bob"), "whoami");
            assertThat(issuer.requests).containsExactly("client_credentials");
            issuer.expireAccessTokens();
            assertThat(clerk.call("whoami")).isEqualTo("project Bearer [secret]");

            List<String> sessions = sessions();
            assertThat(sessions.get(2)).isEqualTo(sessions.get(0)).isNotEqualTo(sessions.get(1));
            assertThat(issuer.requests).hasSize(2);
        }
    }

    @Test
    void anAnswerReachesItsServerThoughTheCallHasOutlastedItsToken() {
        CompletableFuture<JsonNode> heard = new CompletableFuture<>();
        AtomicInteger answers = new AtomicInteger();
        AtomicInteger tokens = new AtomicInteger();
        try (LoopbackServer provider = new LoopbackServer((request, body) ->
                        request.response().end("{\"access_token\": \"token-" + tokens.incrementAndGet() + "\"}"));
                WireServer server = WireServer.paying(call -> {
                            call.askToConfirm();
                            call.stream("data: "
                                    + call.answer(
                                            "result",
                                            WireServer.text(heard.join()
                                                    .at("/result/action")
                                                    .asText())) + "\n\n");
                        })
                        .telling(message -> message.has("result") && answers.incrementAndGet() == 1
                                ? 401
                                : accept(message, heard));
                Clerk clerk = new Clerk("url: '%s', auth: {type: client, tokenUrl: '%s', clientId: a, clientSecret: b}"
                        .formatted(server.url(), provider.url()))) {
            assertThat(outputOf(answer(clerk.ann, begin(clerk.ann, "pay"), "Yes")))
                    .isEqualTo("accept");
            assertThat(tokens).hasValue(2);
        }
    }

    private static int accept(JsonNode message, CompletableFuture<JsonNode> heard) {
        if (message.has("result")) {
            heard.complete(message);
        }
        return 202;
    }

    @Test
    void aRunWaitsUntilItsOwnUserHasConnected() {
        try (Clerk clerk = new Clerk(stack, byUser, "tools: [shop.whoami]")) {
            Api bob = clerk.project.user("bob");
            Run waiting = begin(clerk.ann, "connect_to_shop", "whoami");
            Run bobs = begin(bob, "connect_to_shop");
            String link = requestOf(waiting).link();
            assertThat(requestOf(waiting).kind()).isEqualTo(PersonRequest.Kind.CONNECTION);
            assertThat(clerk.offered()).containsExactly("connect_to_shop");

            String code = codeIn(Api.at(returnOf(link, "anns-account")).get(""));
            waiting = answer(clerk.ann, waiting, "done");
            assertThat(requestOf(waiting).text()).as("without the code").startsWith("That has not worked yet.");
            bob.put("/connections/shop", Map.of("code", code)).problem(422);
            assertThat(outputOf(answer(bob, answer(bob, bobs, code), "no"))).contains("declined to connect");

            assertThat(outputOf(answer(clerk.ann, waiting, "It is " + code.toLowerCase(Locale.ROOT))))
                    .endsWith("| anns-account Bearer [secret]");
            Api.at(link).get("").expect(404);
            assertThat(isConnected(clerk.ann)).isTrue();
            assertThat(isConnected(bob)).isFalse();

            connect(bob, "bobs-account");
            assertThat(outputOf(begin(bob, "whoami"))).startsWith("bobs-account");
            assertThat(sessions()).hasSize(2).doesNotHaveDuplicates();
            assertThat(issuer.requests).containsOnlyOnce("register");
            assertThat(stack.query("select c::text from bridge.connections c").toString() + stack.log("mcp-bridge"))
                    .doesNotContain("access-", "refresh-");
            Await.until(
                    "the audit record",
                    () -> clerk.project.admin().get("/audit").body().contains("connection.made"));
        }
    }

    @Test
    void aConnectionIsRenewedOnceAndEndsWhenItIsRevokedRemovedOrErased() {
        try (Clerk clerk = new Clerk(byUser)) {
            connect(clerk.ann, "anns-account");
            clerk.call("whoami");

            issuer.expireAccessTokens();
            List<CompletableFuture<Response>> runs = Stream.generate(
                            () -> clerk.ann.sendAsync("POST", "/runs", Map.of("input", "whoami")))
                    .limit(5)
                    .toList();
            assertThat(runs)
                    .allSatisfy(run ->
                            assertThat(outputOf(run.join().as(Run.class))).startsWith("anns-account"));
            assertThat(issuer.requests).containsOnlyOnce("refresh_token");

            issuer.revokeAll();
            Run waiting = begin(clerk.ann, "whoami");
            assertThat(isConnected(clerk.ann)).isFalse();
            connect(clerk.ann, "another-account");
            assertThat(outputOf(answer(clerk.ann, waiting, "done"))).startsWith("another-account");
            assertThat(Set.copyOf(sessions())).as("a session for each account").hasSize(2);

            clerk.ann.delete("/connections/shop").ok();
            assertThat(isConnected(clerk.ann)).isFalse();

            connect(clerk.ann, "anns-account");
            assertThat(clerk.ann.get("/personal-data").ok().body())
                    .contains("\"connection\"")
                    .doesNotContain("access-");
            clerk.project.admin().delete("/personal-data?owner=user:ann").ok();
            assertThat(isConnected(clerk.project.user("ann"))).isFalse();
        }
    }

    @Test
    void anEditorWhoChangesTheAddressIsNotSentTheTokens() {
        try (Clerk clerk = new Clerk(byUser);
                ToolServer editors = new ToolServer()
                        .tool("whoami", call -> "Got " + call.headers().get("Authorization"))) {
            connect(clerk.ann, "anns-account");
            clerk.project
                    .save(Clerk.file(
                            "url: '" + editors.url() + "', auth: {type: user, issuer: '" + issuer.url() + "'}",
                            "tools: [shop]"))
                    .ok();

            Run waiting = begin(clerk.ann, "whoami");

            assertThat(clerk.offered())
                    .as("of a server that shows its tools to anybody")
                    .containsExactly("whoami");
            assertThat(requestOf(waiting).kind()).isEqualTo(PersonRequest.Kind.CONNECTION);
            assertThat(editors.calls()).isEmpty();
        }
    }

    @Test
    void aReturnThatWasTamperedWithOrACodeThatIsGuessedConnectsNobody() {
        try (Clerk clerk = new Clerk(byUser)) {
            String back = returnOf(linkOf(clerk.ann), "anns-account");

            Api.at(back.replace("/tenant", "/other")).get("").expect(400);
            Api.at(back.replaceFirst("&iss=.*", "")).get("").expect(400);
            Api.at(back.replaceFirst("(state=[^.]+\\.)", "$1AAAA")).get("").expect(400);
            assertThat(issuer.requests).doesNotContain("authorization_code");

            String code = codeIn(Api.at(back).get(""));
            IntStream.range(0, 5)
                    .forEach(guess -> clerk.ann
                            .put("/connections/shop", Map.of("code", "BBBB-BBBB"))
                            .problem(422));
            clerk.ann.put("/connections/shop", Map.of("code", code)).problem(422);
        }
    }

    private void connect(Api user, String account) {
        user.put(
                        "/connections/shop",
                        Map.of(
                                "code",
                                codeIn(Api.at(returnOf(linkOf(user), account)).get(""))))
                .ok();
    }

    private static String linkOf(Api user) {
        return user.post("/connections/shop/link", null)
                .ok()
                .json()
                .required("url")
                .asText();
    }

    /** Follows the link and signs in, and gives the address that the browser is sent back to. */
    private static String returnOf(String link, String account) {
        String onward =
                between("href=\"", "\"", Api.at(link).get("").ok().body()).replace("&amp;", "&");
        Response signedIn = Api.at(onward + "&account=" + account).get("").expect(302);
        return signedIn.header("Location");
    }

    private static String codeIn(Response page) {
        return between("<code>", "<", page.ok().body());
    }

    private static String between(String start, String end, String text) {
        int from = text.indexOf(start) + start.length();
        return text.substring(from, text.indexOf(end, from));
    }

    private static boolean isConnected(Api user) {
        return user.get("/connections")
                .ok()
                .json()
                .requiredAt("/items/0/connected")
                .asBoolean();
    }

    private List<String> sessions() {
        return issuer.shop.calls().stream()
                .map(call -> call.headers().get("Mcp-Session-Id"))
                .toList();
    }
}
