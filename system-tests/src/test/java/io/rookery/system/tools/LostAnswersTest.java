package io.rookery.system.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.Stack;
import io.rookery.system.support.ToolServer;
import io.rookery.system.tools.ToolUser.Result;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Calls that the server received and did not answer. */
class LostAnswersTest {
    private static final String KEY = "io.rookery/idempotencyKey";

    enum Loss {
        CONNECTION_CLOSED,
        STREAM_BROKEN,
        STREAM_ENDED,
        BAD_GATEWAY,
        NOT_JSON,
        FLOOD,
        SILENCE;

        void befall(WireServer.Exchange call) {
            switch (this) {
                case CONNECTION_CLOSED -> call.request().connection().close();
                case STREAM_BROKEN -> {
                    call.stream("data: {\"jsonrpc\"");
                    call.request().connection().close();
                }
                case STREAM_ENDED -> {
                    call.stream(": working\n\n");
                    call.request().response().end();
                }
                case BAD_GATEWAY -> call.request().response().setStatusCode(502).end();
                case NOT_JSON -> call.request().response().end("<html>");
                case FLOOD -> {
                    while (!call.request().response().closed()) {
                        call.stream("data: {\"jsonrpc\": \"2.0\", \"method\": \"notifications/message\", \"params\": \""
                                + "x".repeat(100_000) + "\"}\n\n");
                    }
                }
                case SILENCE -> call.stream(": working\n\n");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void anUnsafeToolIsCalledOnceAndItsOutcomeReportedAsUnknown(Loss loss) {
        try (WireServer server = WireServer.paying(loss::befall);
                ToolUser user =
                        new ToolUser(Stack.shared(), server.url(), loss == Loss.SILENCE ? "timeoutSeconds: 5" : "")) {
            Result result = user.call("pay");

            assertThat(result.error()).isTrue();
            assertThat(result.text()).contains("The outcome of pay is unknown");
            assertThat(server.calls()).hasSize(1);
        }
    }

    @Test
    void retrySendsTheSameKeyThreeTimesAtMost() {
        try (WireServer server = WireServer.paying(Loss.STREAM_BROKEN::befall);
                ToolUser user = new ToolUser(Stack.shared(), server.url(), "tools: {pay: {onInterrupt: retry}}")) {
            assertThat(user.call("pay").text()).contains("The outcome of pay is unknown", "3 attempts");

            List<UUID> keys = server.calls().stream()
                    .map(call ->
                            UUID.fromString(call.required("_meta").required(KEY).asText()))
                    .toList();
            assertThat(keys).hasSize(3).containsOnly(keys.get(0));
        }
    }

    @Test
    void aRetryThatIsTurnedAwayDoesNotClaimThatTheToolNeverRan() {
        AtomicInteger attempts = new AtomicInteger();
        try (WireServer server = WireServer.paying(call -> call.request()
                        .response()
                        .setStatusCode(attempts.incrementAndGet() == 1 ? 502 : 429)
                        .end());
                ToolUser user = new ToolUser(Stack.shared(), server.url(), "tools: {pay: {onInterrupt: retry}}")) {
            assertThat(user.call("pay").text()).contains("The outcome of pay is unknown");
        }
    }

    @Test
    void aServerThatHasGoneIsAPlainFailure() {
        ToolServer server = new ToolServer().tool("pay", call -> "Paid");
        try (ToolUser user = new ToolUser(server.url())) {
            try (server) {
                user.call("pay");
            }

            assertThat(user.call("pay").text()).contains("was not run", "cannot be reached");
        }
    }
}
