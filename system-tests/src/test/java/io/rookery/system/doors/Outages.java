package io.rookery.system.doors;

import static io.rookery.system.doors.Desk.input;
import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.http.Problem;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Metrics;
import io.rookery.system.support.Response;
import io.rookery.system.support.Stack;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** What callers see of a gateway that nobody else is using. It leaves config-service and Kafka down. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class Outages {
    public static final String DEFAULT_PROJECT = "front-desk";

    private final Stack stack;

    @AutoClose
    private final Desk desk;

    protected Outages(Stack stack) {
        this.stack = stack;
        desk = new Desk(stack);
    }

    @Test
    @Order(1)
    void chatFallsBackOnTheOperatorsDefaultProject() {
        stack.admin()
                .put("/api/v1/projects/" + DEFAULT_PROJECT, desk.project.file(Desk.FILE))
                .ok();

        Response reply =
                stack.admin().post("/api/v1/chat", Map.of("message", "Hi")).expect(200);

        assertThat(reply.json().path("response").asText()).isEqualTo("You said: Hi");
    }

    @Test
    @Order(2)
    void aTurnNeedsNoCallToTheRuntimeAndAReaderThatLeavesIsForgotten() {
        // A turn that a busy machine holds up for two seconds does ask, and rightly.
        Await.until("a turn that asks the runtime nothing", () -> {
            String before = metric("rookery_runs_progress_requests_total");
            desk.run(input("Hi"));
            return metric("rookery_runs_progress_requests_total").equals(before);
        });

        try (Desk held = new Desk(stack)) {
            held.holdMidMessage();
            EventStream stream = held.ann.stream("/runs", input("Hi"));
            CompletableFuture<Response> waiting = held.ann.sendAsync("POST", "/runs", input("Hi"));
            held.gate.awaitArrivals(2);
            assertThat(metric("rookery_runs_followed")).isEqualTo("2.0");

            stream.close();
            waiting.cancel(true);

            Await.value("both to be forgotten", () -> metric("rookery_runs_followed"), "0.0"::equals);
        }
    }

    @Test
    @Order(3)
    void withoutARuntimeStreamsStayOpenAndANewRunsOutcomeIsUnknown() {
        desk.holdMidMessage();
        EventStream open = desk.ann.stream("/runs", input("Before"));
        open.await("message.delta");
        Api keyed = desk.ann.with("Idempotency-Key", "during");
        stack.kill("agent-runtime", 1);

        Problem unknown = keyed.post("/runs", input("During")).problem(503);

        assertThat(unknown.code()).isEqualTo("outcome_unknown");
        assertThat(desk.ann.get("/runs").problem(503).detail()).contains("agent-runtime-service");
        assertThat(open.hasEnded()).isFalse();

        desk.gate.open();
        stack.revive("agent-runtime", 1);

        assertThat(open.await("run.completed").field("output")).isEqualTo("Hello, world");
        Run retried = keyed.post("/runs", input("During")).expect(200).as(Run.class);
        assertThat(unknown.detail()).contains(retried.id().toString());
        assertThat(desk.model.calls())
                .filteredOn(call -> call.input().equals("During"))
                .hasSize(1);
    }

    @Test
    @Order(4)
    void withoutConfigServiceKnownKeysWorkAndUnknownOnesAreNotCalledWrong() {
        desk.run(input("Warm"));
        stack.kill("config", 1);
        desk.project.save(Desk.FILE).problem(503);
        desk.project.admin().post("/backlog/retry", Map.of()).problem(503);

        assertThat(desk.run(input("Hi")).status()).isEqualTo(RunStatus.COMPLETED);
        assertThat(stack.api("never-seen")
                        .get(desk.project.path() + "/runs")
                        .problem(503)
                        .detail())
                .contains("config-service");
    }

    @Test
    @Order(5)
    void withoutKafkaANewRunIsRefusedByNameAndReadingGoesOn() {
        stack.kill("kafka", 1);

        Map<String, ?> completion = Map.of(
                "model", desk.project.name() + "/desk", "messages", List.of(Map.of("role", "user", "content", "Hi")));
        CompletableFuture<Response> unkeyed =
                stack.api(desk.annsKey).sendAsync("POST", "/v1/chat/completions", completion);
        CompletableFuture<Response> keyed = stack.api(desk.annsKey)
                .with("Idempotency-Key", "again")
                .sendAsync("POST", "/v1/chat/completions", completion);

        assertThat(desk.ann.post("/runs", input("Hi")).problem(503).detail()).contains("Kafka");
        // OpenAI's clients repeat after a 503, which without a key could make two runs.
        assertThat(unkeyed.join().expect(503).header("x-should-retry")).isEqualTo("false");
        assertThat(keyed.join().expect(503).header("x-should-retry")).isNullOrEmpty();
        desk.ann.get("/runs").expect(200);
        Response next = desk.ann.post("/runs", input("Hi"));
        assertThat(next.problem(503).detail()).isEqualTo("Kafka cannot be reached. Try again shortly.");
        assertThat(next.header("Retry-After")).isEqualTo("1");
    }

    private String metric(String name) {
        return Double.toString(Metrics.ofGateway(stack).select(name).get(0).value());
    }
}
