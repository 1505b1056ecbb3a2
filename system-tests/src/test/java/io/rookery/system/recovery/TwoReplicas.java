package io.rookery.system.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.chaos.ShortForm;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Gate;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.Tasks;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A second runtime joins, is frozen, and is killed. It must be down at the start; one of the two is down at the end. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class TwoReplicas {
    private static final String RUNTIME = "agent-runtime";
    private static final Pattern HOLDING = Pattern.compile("and holds (\\d+)");

    private final Stack stack;

    private final Gate gate = new Gate();
    private final ToolServer server = new ToolServer().tool("charge", call -> {
        if (call.argument("order").startsWith("tool")) {
            gate.pass();
        }
        return "charged " + call.argument("order");
    });
    /** Calls the tool, then answers. The input says where the run is held: in the tool, or in the answer's stream. */
    private final ScriptedModel model = ScriptedModel.answering(call -> {
        if (call.toolResults().isEmpty()) {
            return Reply.toolCall("charge", Map.of("order", call.input()));
        }
        Reply reply = Reply.text("I have ");
        return (call.input().startsWith("stream") ? reply.thenHold(gate) : reply)
                .thenText(call.toolResults().get(0));
    });

    private final TestProject project;
    private final Api ann;

    protected TwoReplicas(Stack stack) {
        this.stack = stack;
        project = TestProject.create(stack, model, """
                kafka: {roles: [user]}
                providers: {scripted: {timeoutSeconds: 300}}
                toolServers: {shop: {url: "%s"}}
                agents: {clerk: {tools: [shop]}}
                """.formatted(server.url()));
        ann = project.user("ann");
    }

    public static Stack setUp(Stack stack) {
        return stack.replicas(RUNTIME, 2).without(RUNTIME, 2).withTriggers();
    }

    @AfterEach
    void close() {
        gate.close();
        model.close();
        server.close();
    }

    @Test
    @Order(1)
    void callsOfNinetySecondsDelayNobodyAndAreNotRepeatedWhenTheirPartitionsMove() {
        try (Tasks tasks = new Tasks(stack, project)) {
            tasks.send(Map.of("id", "slow", "input", "stream by task"));
            Map<String, EventStream> slow = open("stream", 30);
            Map<String, EventStream> slowTools = open("tool", 10);
            gate.awaitArrivals(41);
            Instant began = Instant.now();
            // This task is still being retried when the partitions move.
            stack.query("""
                    create function runtime.refuse() returns trigger language plpgsql as
                        $$ begin raise 'not now' using errcode = '53000'; end $$;
                    create trigger refuse before insert on runtime.runs for each row when (new.task_id = 'retried')
                        execute function runtime.refuse()""");
            tasks.send(Map.of("id", "retried", "input", "retried"));
            Await.until("the task to be refused", () -> stack.log(RUNTIME).contains("not now"));

            assertAnswered(open("before", 40));
            stack.revive(RUNTIME, 2);
            awaitHalves();
            assertAnswered(open("after", 40));
            stack.query("drop trigger refuse on runtime.runs");
            tasks.await("retried", "completed");
            Await.until(
                    "ninety seconds to pass",
                    Duration.ofSeconds(91),
                    () -> Instant.now().isAfter(began.plusSeconds(90)));
            assertThat(Api.at(stack.process(RUNTIME, 1).url()).get("/q/health").status())
                    .isEqualTo(200);
            gate.open();

            assertAnswered(slow);
            assertAnswered(slowTools);
            assertThat(server.calls())
                    .filteredOn(call -> call.argument("order").startsWith("tool"))
                    .hasSize(10);
            assertThat(tasks.await("slow", "completed").field("output")).isEqualTo("I have charged stream by task");
            assertThat(answersAskedFor("stream"))
                    .hasSize(31)
                    .allMatch(call -> call.outcome() == ModelCall.Outcome.FINISHED);
            assertThat(slow.values())
                    .allSatisfy(stream -> assertThat(stream.names()).doesNotContain("message.reset"));
            assertThat(stack.query("select last_value from runtime.inbox_position_seq where is_called"))
                    .as("results went through the inbox, so partitions did move")
                    .isNotEmpty();
        }
    }

    @Test
    @Order(2)
    void mixedRunsOutlastAnEmptiedKafkaAKilledBridgeAndAFrozenRuntime() {
        ShortForm.assertPassesOn(stack);

        awaitHalves();
        Await.until(
                "the late results of the runtime that woke to be dropped",
                () -> stack.query("select 1 from runtime.inbox").isEmpty());
    }

    @Test
    @Order(3)
    void twoHundredRunsCompleteAndEachTickFiresOnceWhenAReplicaIsKilledAndStaysDown() {
        Map<String, EventStream> inTools = open("tool", 100);
        Map<String, EventStream> inStreams = open("stream", 100);
        gate.awaitArrivals(200);
        inStreams.values().forEach(stream -> stream.await("message.delta"));
        Map<String, Long> toolsByReplica = openSteps("tool");
        Map<String, Long> streamsByReplica = openSteps("stream");
        assertThat(toolsByReplica.values()).hasSize(2).allMatch(count -> count >= 20);
        assertThat(streamsByReplica.values()).hasSize(2).allMatch(count -> count >= 20);

        Metronome metronome = new Metronome(stack, RUNTIME + "-2");

        stack.kill(RUNTIME, 2);
        Instant killed = Instant.now();
        Await.until("work to resume", Duration.ofSeconds(15), () -> gate.arrivals() > 200);
        System.out.printf(
                "Work resumed %d ms after the kill%n",
                Duration.between(killed, Instant.now()).toMillis());
        Await.until(
                "all to be taken over",
                () -> openSteps("tool").size() == 1 && openSteps("stream").size() == 1);
        long streamsKilled = 100
                - streamsByReplica.get(openSteps("stream").keySet().iterator().next());
        metronome.stopAfter(Instant.now());
        gate.open();

        metronome.assertOneRunForEachTickAround(killed);
        assertAnswered(inTools);
        assertAnswered(inStreams);
        assertThat(server.calls())
                .map(call -> call.argument("order"))
                .hasSize(200)
                .doesNotHaveDuplicates();
        assertThat(model.calls(ModelCall.Outcome.FINISHED))
                .map(call -> call.input() + call.toolResults())
                .hasSize(400)
                .doesNotHaveDuplicates();
        assertThat(model.calls(ModelCall.Outcome.ABORTED)).hasSize((int) streamsKilled);
        assertThat(inStreams.values())
                .filteredOn(stream -> stream.names().contains("message.reset"))
                .hasSize((int) streamsKilled);
    }

    @Test
    @Order(4)
    void aProvidersLimitHoldsForBothReplicasTogether() {
        stack.revive(RUNTIME, 2);
        awaitHalves();
        try (ScriptedModel slow = ScriptedModel.echoing()) {
            Api bob = TestProject.create(
                            stack, slow, "{providers: {scripted: {limits: {requestsPerMinute: 1}}}, agents: {a: {}}}")
                    .user("bob");

            List<String> runs = IntStream.range(0, 20)
                    .mapToObj(i -> bob.with("Prefer", "respond-async")
                            .post("/runs", Map.of("input", "limited"))
                            .json()
                            .path("id")
                            .asText())
                    .toList();
            Await.until(
                    "one to be done, and both replicas to have others waiting",
                    () -> openSteps("limited").size() == 2
                            && openSteps("limited").values().stream()
                                            .mapToLong(Long::longValue)
                                            .sum()
                                    == 19);

            runs.forEach(run -> bob.post("/runs/" + run + "/cancel", Map.of()).ok());
            assertThat(slow.calls()).hasSize(1);
        }
    }

    @Test
    @Order(5)
    void aHundredRunsAtOnceSpendMostOfABudgetAndNoMoreWhenAReplicaIsKilled() {
        int budget = 30_000;
        AtomicInteger billed = new AtomicInteger();
        AtomicInteger calls = new AtomicInteger();
        // It bills a call in full as soon as it arrives, whether or not anybody hears the answer.
        try (ScriptedModel billing = ScriptedModel.answering(call -> {
            int input = call.body().toString().length() / 4;
            int output = Math.min(400, call.body().path("max_tokens").asInt(Integer.MAX_VALUE));
            billed.addAndGet(input + output);
            return (calls.incrementAndGet() > 20 ? Reply.held(gate).thenText("Yes") : Reply.text("Yes"))
                    .withUsage(input, output);
        })) {
            Api bob = TestProject.create(stack, billing, """
                budgets: [{per: month, tokens: %d}]
                agents: {a: {generation: {maxOutputTokens: 500}}}""".formatted(budget)).user("bob");
            List<EventStream> streams = List.copyOf(open(bob, "budgeted", 100).values());
            gate.awaitArrivals(8);
            Await.until(
                    "both replicas to have steps open",
                    () -> openSteps("budgeted").size() == 2);

            int killed = replicaWithMostReserved();
            stack.kill(RUNTIME, killed);
            gate.open();
            streams.forEach(EventStream::awaitEnd);

            System.out.printf("The model billed %d of %d tokens%n", billed.get(), budget);
            assertThat(billed.get()).isBetween(budget * 8 / 10, budget);
            assertThat(streams)
                    .filteredOn(stream -> !stream.names().contains("run.completed"))
                    .isNotEmpty()
                    .allSatisfy(stream -> assertThat(stream.await("run.failed")
                                    .json()
                                    .at("/error/code")
                                    .asText())
                            .isEqualTo("budget_exceeded"));
            assertThat(bob.get("/usage/calls?limit=1000").json().findValuesAsText("status"))
                    .as("lost calls keep their reservation")
                    .contains("open");
        }
    }

    private int replicaWithMostReserved() {
        String replica = stack.query(
                        "select replica from runtime.model_calls where replica is not null group by 1 order by count(*) desc")
                .get(0);
        return stack.log(RUNTIME + "-2").contains(replica) ? 2 : 1;
    }

    private Map<String, EventStream> open(String kind, int count) {
        return open(ann, kind, count);
    }

    /** All at once. A cold replica on a busy machine may accept too late; the gateway's 503 then asks for a repeat. */
    private static Map<String, EventStream> open(Api user, String kind, int count) {
        Function<String, EventStream> send =
                input -> user.with("Idempotency-Key", input).stream("/runs", Map.of("input", input));
        Map<String, EventStream> streams = IntStream.range(0, count)
                .mapToObj(i -> kind + " " + i)
                .collect(Collectors.toMap(Function.identity(), send));
        Await.until("all to be accepted", Duration.ofMinutes(2), () -> {
            streams.replaceAll((input, stream) -> stream.status() == 503 ? send.apply(input) : stream);
            return streams.values().stream().allMatch(stream -> stream.status() != 503);
        });
        return streams;
    }

    private static void assertAnswered(Map<String, EventStream> streams) {
        streams.forEach((input, stream) -> {
            stream.awaitEnd();
            assertThat(stream.names())
                    .filteredOn(name -> !name.startsWith("message."))
                    .containsExactly("run.accepted", "tool.called", "tool.completed", "run.completed");
            assertThat(stream.await("run.completed").field("output")).isEqualTo("I have charged " + input);
        });
    }

    private List<ModelCall> answersAskedFor(String kind) {
        return model.calls().stream()
                .filter(call ->
                        call.input().startsWith(kind) && !call.toolResults().isEmpty())
                .toList();
    }

    /** How many of the running runs of this kind have their step on each replica. */
    private Map<String, Long> openSteps(String kind) {
        return stack.query("""
                        select j.records -> -1 ->> 'worker' from runtime.runs r
                        join runtime.sessions s on s.id = r.session
                        join runtime.journal j on j.session = r.session and j.seq = r.last_seq
                        where r.status = 'running' and s.title like ?""", kind + "%").stream()
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }

    private void awaitHalves() {
        Await.until(
                "each replica to hold half of the partitions",
                () -> Stream.of(RUNTIME, RUNTIME + "-2")
                        .allMatch(log -> HOLDING.matcher(stack.log(log))
                                .results()
                                .reduce((earlier, later) -> later)
                                .orElseThrow()
                                .group(1)
                                .equals("16")));
    }
}
