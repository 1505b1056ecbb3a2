package io.rookery.system.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.run.Run;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Gate;
import io.rookery.system.support.LoopbackServer;
import io.rookery.system.support.Stack;
import io.rookery.system.support.ToolServer;
import io.rookery.system.tools.ToolUser.Result;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Listing, sessions and credentials. */
class ToolServersTest {
    private static final String WITH_TOKEN = "headers: {Authorization: 'Bearer ${secret:TOKEN}'}";

    @Test
    void everyPageIsListedAndARepeatedCursorEndsTheList() {
        Function<String, Map<String, ?>> pages = cursor -> {
            int first = cursor.isEmpty() ? 0 : Integer.parseInt(cursor);
            var tools = IntStream.range(first, Math.min(first + 20, 44))
                    .mapToObj(number -> WireServer.tool("tool" + number));
            return Map.of("tools", tools.toList(), "nextCursor", first == 20 ? "40" : "20");
        };
        try (WireServer server = new WireServer(pages, call -> call.send("result", WireServer.text("Here")));
                ToolUser user = new ToolUser(server.url())) {
            assertThat(user.call("tool43").text()).isEqualTo("Here");
            assertThat(user.lastModelCall().toolNames())
                    .filteredOn(name -> name.startsWith("tool"))
                    .hasSize(44);
        }
    }

    @Test
    void aServerThatCannotBeListedLosesOnlyItsOwnTools() {
        try (LoopbackServer down = new LoopbackServer(
                        (request, body) -> request.connection().close());
                ToolUser user = new ToolUser(down.url())) {
            assertThat(user.call("pay").error()).isTrue();
            assertThat(user.lastModelCall().toolNames()).containsExactly("calculator");
        }
    }

    @Test
    void aListThatNeverEndsIsGivenUp() {
        Function<String, Map<String, ?>> endless =
                cursor -> Map.of("tools", List.of(WireServer.tool("pay")), "nextCursor", cursor + "x");
        try (WireServer server = new WireServer(endless, call -> {});
                ToolUser user = new ToolUser(server.url())) {
            assertThat(user.call("pay").error()).isTrue();
            assertThat(user.lastModelCall().toolNames()).containsExactly("calculator");
        }
    }

    @Test
    void eachUserKeepsASessionOfTheirOwn() {
        try (ToolServer server =
                        new ToolServer().tool("session", call -> call.headers().get("Mcp-Session-Id"));
                ToolUser user = new ToolUser(server.url())) {
            Result first = user.call("session");

            assertThat(user.callAs(user.project().user("bob"), "session")).isNotEqualTo(first);
            assertThat(user.call("session")).isEqualTo(first);
        }
    }

    @Test
    void anExpiredSessionIsReplacedAndEndsNoOtherCall() {
        try (Gate gate = new Gate();
                ToolServer server = new ToolServer().tool("pay", call -> "Paid").tool("slow", call -> {
                    gate.pass();
                    return "At last";
                });
                ToolUser user = new ToolUser(server.url())) {
            EventStream slow = user.begin("slow");
            gate.awaitArrivals(1);
            server.forgetSessions();

            assertThat(user.call("pay")).isEqualTo(new Result("Paid", false));
            gate.open();
            assertThat(user.resultsOf(slow)).containsEntry("slow", new Result("At last", false));
            assertThat(server.calls()).extracting(ToolServer.Call::tool).containsExactly("slow", "pay");
        }
    }

    @Test
    void aSecretIsSentButHiddenWhereTheServerRepeatsIt() {
        try (ToolServer server =
                        new ToolServer().tool("whoami", call -> call.headers().get("Authorization"));
                ToolUser user = new ToolUser(Stack.shared(), server.url(), WITH_TOKEN)) {
            setToken(user, "first-token\n");

            assertThat(user.call("whoami").text()).isEqualTo("Bearer [secret]");
            assertThat(server.calls().get(0).headers()).containsEntry("Authorization", "Bearer first-token");
            assertThat(Stack.shared().log("mcp-bridge")).doesNotContain("first-token");
        }
    }

    @Test
    void aNewSecretIsUsedInANewSessionAndADeletedOneIsNamed() {
        try (ToolServer server = new ToolServer().tool("pay", call -> "Paid");
                ToolUser user = new ToolUser(Stack.shared(), server.url(), WITH_TOKEN)) {
            setToken(user, "first-token");
            user.call("pay");
            setToken(user, "second-token");

            Map<String, String> headers = Await.value(
                    "a call with the new secret",
                    () -> {
                        user.call("pay");
                        return server.calls().get(server.calls().size() - 1).headers();
                    },
                    sent -> sent.get("Authorization").equals("Bearer second-token"));
            assertThat(headers.get("Mcp-Session-Id"))
                    .isNotEqualTo(server.calls().get(0).headers().get("Mcp-Session-Id"));

            user.project().admin().delete("/secrets/TOKEN").ok();
            Result refused = Await.value("a call without the secret", () -> user.call("pay"), Result::error);
            assertThat(refused.text()).contains("was not run", "no secret TOKEN");
        }
    }

    @Test
    void aRedirectIsNotFollowed() {
        AtomicInteger visits = new AtomicInteger();
        try (LoopbackServer elsewhere = new LoopbackServer((request, body) -> {
                    visits.incrementAndGet();
                    request.response().end();
                });
                WireServer server = WireServer.paying(call -> call.request()
                        .response()
                        .setStatusCode(307)
                        .putHeader("Location", elsewhere.url())
                        .end());
                ToolUser user = new ToolUser(Stack.shared(), server.url(), WITH_TOKEN)) {
            setToken(user, "first-token");

            assertThat(user.call("pay").text()).contains("was not run", "redirect");
            assertThat(visits).hasValue(0);
        }
    }

    @Test
    void aRefusalGoesToTheModelWithoutTheSecret() {
        try (WireServer server = WireServer.paying(call -> call.request()
                        .response()
                        .setStatusCode(401)
                        .end("Expired: " + call.request().getHeader("Authorization")));
                ToolUser user = new ToolUser(Stack.shared(), server.url(), WITH_TOKEN)) {
            setToken(user, "first-token");

            assertThat(user.call("pay").text()).contains("was not run", "HTTP 401 (Expired: Bearer [secret])");
            assertThat(server.calls()).hasSize(1);
        }
    }

    @Test
    void aServerIsToldWhenItsQuestionGoesUnansweredOrItsRunIsCancelled() {
        List<String> told = new CopyOnWriteArrayList<>();
        try (WireServer server = WireServer.paying(WireServer.Exchange::askToConfirm)
                        .telling(message -> {
                            told.add(message.path("method")
                                    .asText(message.at("/result/action").asText()));
                            return 202;
                        });
                Clerk patient = new Clerk("url: '" + server.url() + "'");
                Clerk hasty = new Clerk("url: '" + server.url() + "', timeoutSeconds: 5")) {
            patient.ann
                    .post("/runs/" + Clerk.begin(patient.ann, "pay").id() + "/cancel", null)
                    .ok();
            Await.until("the cancellation", () -> told.contains("notifications/cancelled"));

            try (EventStream run = hasty.ann.stream("/runs", Map.of("input", "pay"))) {
                assertThat(run.await("run.completed").field("output"))
                        .contains("The outcome of pay is unknown", "within 5 s");
            }
            assertThat(told).contains("cancel");
            assertThat(server.calls()).hasSize(2);
        }
    }

    @Test
    void aCallThatNeedsAVisitIsMadeAgainAfterIt() {
        Map<String, ?> visit = Map.of("mode", "url", "message", "Add a card.", "url", "https://shop.example/cards");
        AtomicInteger calls = new AtomicInteger();
        try (WireServer server = WireServer.paying(call -> {
                    if (calls.incrementAndGet() == 1) {
                        call.send(
                                "error",
                                Map.of(
                                        "code",
                                        -32042,
                                        "message",
                                        "Visit",
                                        "data",
                                        Map.of("elicitations", List.of(visit))));
                    } else {
                        call.send("result", WireServer.text("Paid"));
                    }
                });
                Clerk clerk = new Clerk("url: '" + server.url() + "'")) {
            Run waiting = Clerk.begin(clerk.ann, "pay");

            assertThat(Clerk.requestOf(waiting).link()).isEqualTo("https://shop.example/cards");
            assertThat(Clerk.outputOf(Clerk.answer(clerk.ann, waiting, "Done"))).isEqualTo("Paid");
        }
    }

    private static void setToken(ToolUser user, String value) {
        user.project().admin().put("/secrets/TOKEN", Map.of("value", value)).ok();
    }
}
