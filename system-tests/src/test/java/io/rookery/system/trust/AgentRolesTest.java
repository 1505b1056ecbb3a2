package io.rookery.system.trust;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Gate;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.Tasks;
import io.rookery.system.support.TestProject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The agent {@code vault} is for staff. Its instruction marks every call that is made as that agent. */
class AgentRolesTest {
    private static final String FILE = """
            kafka: {roles: [%s]}
            agents:
              desk: {tools: [execute_plan], handoffs: [vault], delegates: [vault], mailTo: [vault, porter]}
              porter: {}
              vault: {instruction: VAULT, roles: [staff, manager]}
              flow: {type: sequential, steps: [porter, vault]}
            """;

    private record Call(String tool, Object arguments) {}

    private static final Map<String, Call> PATHS = Map.of(
            "handoff", new Call("transfer_to_vault", Map.of()),
            "delegation", new Call("delegate_to_vault", Map.of("task", "open")),
            "mail", new Call("send_email", Map.of("to", "vault", "subject", "Open", "body", "open")),
            "plan",
                    new Call(
                            "execute_plan",
                            Map.of(
                                    "steps",
                                    List.of(Map.of("id", "a", "type", "agent", "agent", "vault", "prompt", "open")))));

    private final ScriptedModel model = ScriptedModel.answering(call -> {
        if (call.instruction().contains("VAULT")) {
            return Reply.text("gold");
        }
        Call path = PATHS.get(call.input());
        return path != null && call.toolResults().isEmpty()
                ? Reply.toolCall(path.tool(), path.arguments())
                : Reply.text("Heard: " + call.toolResults());
    });
    private final TestProject project = TestProject.create(model, FILE.formatted("user"));
    private final Api guest = project.user("guest");
    private final Api staff = project.user("clerk", "staff");

    @Test
    void anEditorGivesTasksNoRoleThatTheyLack() {
        TestProject project = TestProject.create(model, FILE.formatted("manager"));
        project.save(FILE.formatted("staff")).ok();
        Api editor = project.user("eve", "editor", "clerk");

        assertThat(editor.put("?draft=true", project.file(FILE.formatted("staff, manager")))
                        .problem(403)
                        .detail())
                .contains("kafka.roles", "manager");
        editor.post("/revisions/1/release", null).problem(403);

        editor.put("", project.file(FILE.formatted("staff, clerk, user"))).ok();
        editor.put("", project.file(FILE.formatted(""))).ok();
        editor.put("", project.file(FILE.formatted("staff"))).problem(403);
    }

    @AfterEach
    void stop() {
        model.close();
    }

    @Test
    void staffReachTheAgentByEveryPath() {
        for (String path : PATHS.keySet()) {
            assertThat(run(staff, path, "desk").output().asText()).as(path).contains("gold");
        }
        assertThat(run(staff, "Hi", "flow").output().asText()).isEqualTo("gold");
        assertThat(run(staff, "Hi", "vault").output().asText()).isEqualTo("gold");
    }

    @Test
    void aModelIsNotOfferedTheAgentAndDoesNotReachItByGuessing() {
        for (String path : PATHS.keySet()) {
            assertThat(run(guest, path, "desk").output().asText())
                    .as(path)
                    .startsWith("Heard")
                    .doesNotContain("gold");
        }

        assertThat(model.calls().get(0).toolNames()).containsExactlyInAnyOrder("execute_plan", "send_email");
        assertThat(model.calls().get(0).instruction()
                        + model.calls().get(0).body().path("tools"))
                .contains("porter")
                .doesNotContain("vault");
        assertThat(model.calls()).noneMatch(call -> call.instruction().contains("VAULT"));
    }

    @Test
    void aRefusalNamesTheRoles() {
        assertThat(guest.post("/runs", Map.of("input", "Hi", "agent", "vault"))
                        .problem(403)
                        .detail())
                .contains("staff or manager");
        assertThat(guest.post("/mail", Map.of("to", "vault", "body", "Hi"))
                        .problem(403)
                        .detail())
                .contains("staff or manager");
        Run flow = run(guest, "Hi", "flow");

        assertThat(flow.error().code()).isEqualTo("forbidden");
        assertThat(flow.error().message()).contains("staff or manager");
        assertThat(model.calls()).noneMatch(call -> call.instruction().contains("VAULT"));
        Await.until(
                "the refusal to be on record",
                () -> project.admin()
                                .get("/audit?action=agent.refused&target=vault")
                                .json()
                                .path("items")
                                .size()
                        == 1);
    }

    @Test
    void aSessionDoesNotKeepAnAgentForAUserWhoHasLostTheRole() {
        Run handedOver = run(staff, "handoff", "desk");

        Run next = project.user("clerk")
                .post("/runs", Map.of("input", "More", "session", handedOver.session()))
                .ok()
                .as(Run.class);

        assertThat(handedOver.agent()).isEqualTo("vault");
        assertThat(next.agent()).isEqualTo("desk");
    }

    @Test
    void aUserWhoHasLostTheRoleDoesNotSteerTheAgent() {
        try (Gate gate = new Gate()) {
            model.script(call ->
                    call.instruction().contains("VAULT") ? Reply.held(gate).thenText("gold") : Reply.text("desk"));
            EventStream first = staff.stream("/runs", Map.of("input", "Hi", "agent", "vault", "sessionKey", "one"));
            gate.awaitArrivals(1);
            EventStream second = project.user("clerk").stream(
                    "/runs", Map.of("input", "Psst", "sessionKey", "one", "onBusy", "steer"));
            second.await("run.accepted");
            Await.until(
                    "the message to have been weighed",
                    () -> Stack.shared()
                            .query(
                                    "select 1 from runtime.inbox where session = ?::uuid",
                                    first.await("run.accepted").field("session"))
                            .isEmpty());
            gate.open();

            assertThat(second.await("run.completed").field("output")).isEqualTo("desk");
            assertThat(gate.arrivals()).isEqualTo(1);
        }
    }

    @Test
    void tasksHaveTheRolesOfTheKafkaSection() {
        try (Tasks tasks = new Tasks(Stack.shared(), project)) {
            tasks.send(Map.of("id", "1", "input", "Hi", "agent", "vault"));
            assertThat(tasks.await("1", "rejected").field("error/message")).contains("staff or manager");

            project.save(FILE.formatted("manager")).ok();
            Await.until("the runtime to see the change", () -> reaches(tasks));
        }
    }

    private static boolean reaches(Tasks tasks) {
        int before = tasks.results().size();
        tasks.send(Map.of("id", "try " + before, "input", "Hi", "agent", "vault"));
        return tasks.await(before + 1).get(before).field("output").equals("gold");
    }

    private static Run run(Api user, String input, String agent) {
        return user.post("/runs", Map.of("input", input, "agent", agent)).ok().as(Run.class);
    }
}
