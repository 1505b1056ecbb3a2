package io.rookery.system.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Gate;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.Tasks;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Crashes the runtime on both sides of each of its writes, with one kill. A trigger holds one run at each write; the
 * runtime is killed; and then each held write either commits or does not, as its run's input says.
 */
abstract class CrashBetweenWrites {
    private static final String RUNTIME = "agent-runtime";

    /** The journal's rows: start, the model's call and the wait, the approval, the tool's result, the answer. */
    private static final List<String> AFTER_INTAKE = Stream.of(
                    "journal 1", "journal 2", "inbox", "journal 3", "journal 4", "journal 5")
            .flatMap(write -> Stream.of(write + " kept", write + " lost"))
            .toList();

    private static final String TRAPS = """
            create function runtime.hold(write text, input text) returns void language plpgsql as $$ begin
                if input in (write || ' kept', write || ' lost') and not pg_try_advisory_xact_lock_shared(1) then
                    perform pg_advisory_xact_lock_shared(1);
                    if input like '% lost' then raise 'lost in the crash'; end if;
                end if;
            end $$;
            create function runtime.trap() returns trigger language plpgsql as $$ begin
                perform runtime.hold(concat_ws(' ', tg_table_name, to_json(new) ->> 'seq'),
                    (select title from runtime.sessions where id = new.session));
                return new;
            end $$;
            create function runtime.trap_outbox() returns trigger language plpgsql as $$ begin
                if old.payload ->> 'status' = 'completed' then perform runtime.hold('outbox', old.key); end if;
                return old;
            end $$;
            create trigger trap before insert on runtime.journal for each row execute function runtime.trap();
            create trigger trap before insert on runtime.inbox for each row execute function runtime.trap();
            create trigger trap after insert on runtime.runs for each row execute function runtime.trap();
            create trigger trap before delete on runtime.outbox for each row execute function runtime.trap_outbox()""";

    private final Stack stack;

    private final Set<String> answered = new HashSet<>();
    private final Gate gate = new Gate();
    private final ToolServer server = new ToolServer().tool("charge", call -> "charged " + call.argument("order"));
    private final ScriptedModel model =
            ScriptedModel.answering(call -> call.input().startsWith("chat")
                    ? Reply.text("Turn ")
                            .thenHold(gate)
                            .thenText(Integer.toString(call.texts("user").size()))
                    : call.toolResults().isEmpty()
                            ? Reply.toolCall("charge", Map.of("order", call.input()))
                            : Reply.text(call.toolResults().get(0)));
    private final TestProject project;

    CrashBetweenWrites(Stack stack) {
        this.stack = stack;
        project = TestProject.create(stack, model, """
            kafka: {roles: [user]}
            toolServers: {shop: {url: "%s", tools: {charge: {approval: required}}}}
            agents: {clerk: {tools: [shop]}}
            """.formatted(server.url()));
    }

    @AfterEach
    void close() {
        stack.query("drop function if exists runtime.trap, runtime.trap_outbox, runtime.hold cascade");
        gate.close();
        model.close();
        server.close();
    }

    @Test
    void everyRunEndsOnceWhicheverWriteTheCrashFallsOn() throws SQLException {
        stack.query(TRAPS);
        gate.open();
        // This session will be recovered from a snapshot and the journal after it.
        IntStream.range(0, 18).forEach(turn -> chat());
        try (Tasks tasks = new Tasks(stack, project);
                Connection holder = stack.database();
                Statement lock = holder.createStatement()) {
            lock.execute("select pg_advisory_lock(1)");
            AFTER_INTAKE.forEach(input -> tasks.send(Map.of("id", input, "input", input)));
            approveUntil("a run to be held at each write", () -> heldWrites() == AFTER_INTAKE.size());
            // Each of the rest holds up all that would come after it.
            tasks.send(Map.of("id", "outbox lost", "input", "outbox lost"));
            approveUntil("a result to be sent but not yet deleted", () -> heldWrites() == AFTER_INTAKE.size() + 1);
            tasks.send(Map.of("id", "runs kept", "input", "runs kept"));
            EventStream unacknowledged = project.admin().stream("/runs", Map.of("input", "runs lost"));
            Await.until("both intakes to be held", () -> heldWrites() == AFTER_INTAKE.size() + 3);

            stack.kill(RUNTIME, 1);
            lock.execute("select pg_advisory_unlock(1)");
            Await.until(
                    "the held writes to end",
                    () -> stack.query("select 1 from pg_locks where locktype = 'advisory'")
                            .isEmpty());
            assertThat(stack.query("""
                            select s.title || ': ' || coalesce(r.last_seq, 0) || ' ' || (select count(*) from runtime.inbox where session = s.id)
                            from runtime.runs r join runtime.sessions s on s.id = r.session where s.title ~ '(kept|lost)$'"""))
                    .as("each run's journal rows and inbox rows at the crash")
                    .containsExactlyInAnyOrder(
                            "runs kept: 0 0",
                            "journal 1 lost: 0 0",
                            "journal 1 kept: 1 0",
                            "journal 2 lost: 1 0",
                            "journal 2 kept: 2 0",
                            "inbox lost: 2 0",
                            "inbox kept: 2 1",
                            "journal 3 lost: 2 1",
                            "journal 3 kept: 3 0",
                            "journal 4 lost: 3 0",
                            "journal 4 kept: 4 0",
                            "journal 5 lost: 4 0",
                            "journal 5 kept: 5 0",
                            "outbox lost: 5 0");
            stack.revive(RUNTIME, 1);
            answered.clear();
            approveUntil("all to complete", () -> runs("completed").size() == 18 + AFTER_INTAKE.size() + 3);
            unacknowledged.close();

            List<String> byTask = Stream.concat(AFTER_INTAKE.stream(), Stream.of("outbox lost", "runs kept"))
                    .toList();
            byTask.forEach(input ->
                    assertThat(tasks.await(input, "completed").field("output")).isEqualTo("charged " + input));
            assertThat(server.calls())
                    .map(call -> call.argument("order"))
                    .hasSize(byTask.size() + 1)
                    .containsAll(byTask)
                    .contains("runs lost");
            // A model is asked again only where its reply never reached the journal.
            Stream.concat(byTask.stream(), Stream.of("runs lost"))
                    .forEach(input -> assertThat(model.calls())
                            .as(input)
                            .filteredOn(call -> call.input().equals(input))
                            .hasSize(Set.of("journal 2 lost", "journal 5 lost").contains(input) ? 3 : 2));
            assertThat(stack.query("select seq from runtime.snapshots")).isNotEmpty();
            assertThat(chat()).isEqualTo("Turn 19");
        }
    }

    @Test
    void aReplyThatArrivesWhilePostgreSqlIsDownIsKeptUntilItIsBack() {
        EventStream stream = project.user("bob").stream("/runs", Map.of("input", "chat"));
        stream.await("message.delta");

        stack.killDatabaseUnder(RUNTIME);
        gate.open();
        Await.until(
                "the commit to fail",
                () -> stack.log(RUNTIME).contains(stream.await("run.accepted").field("session") + " is held up"));
        stack.revive("postgresql", 1);

        assertThat(stream.await("run.completed").field("output")).isEqualTo("Turn 1");
        assertThat(model.calls()).hasSize(1);
    }

    private String chat() {
        return project.admin()
                .post("/runs", Map.of("input", "chat", "sessionKey", "long"))
                .ok()
                .as(Run.class)
                .output()
                .asText();
    }

    /** Each request is answered once, without waiting: the answer's own write may be the one that is held. */
    private void approveUntil(String description, BooleanSupplier done) {
        Await.until(description, () -> {
            for (JsonNode run : runs("waiting")) {
                if (answered.add(run.path("id").asText())) {
                    Answer answer = new Answer(run.at("/waitingFor/0/request").asText(), true, null, null);
                    var unused = project.admin()
                            .with("Prefer", "respond-async")
                            .sendAsync("POST", "/runs/" + run.path("id").asText() + "/answers", answer);
                }
            }
            return done.getAsBoolean();
        });
    }

    private JsonNode runs(String status) {
        return project.admin().get("/runs?status=" + status).ok().json().path("items");
    }

    private int heldWrites() {
        return stack.query("select 1 from pg_locks where locktype = 'advisory' and not granted")
                .size();
    }
}
