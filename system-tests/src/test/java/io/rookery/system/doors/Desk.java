package io.rookery.system.doors;

import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Gate;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.util.Map;

/** A project with one agent on a scripted model, and one user of it. */
final class Desk implements AutoCloseable {
    static final String FILE = "agents: {desk: {instruction: Help., expose: [openai]}}";

    final ScriptedModel model = ScriptedModel.echoing();
    final Gate gate = new Gate();
    final TestProject project;
    final String annsKey;
    final Api ann;

    Desk() {
        this(Stack.shared());
    }

    Desk(Stack stack) {
        project = TestProject.create(stack, model, FILE);
        annsKey = project.key("ann");
        ann = stack.api(annsKey).under(project.path());
    }

    static Map<String, String> input(String text) {
        return Map.of("input", text);
    }

    /** The model says "Hello", and ", world" once the gate is open. */
    void holdMidMessage() {
        model.script(call -> Reply.text("Hello").thenHold(gate).thenText(", world"));
    }

    Run run(Object request) {
        return ann.post("/runs", request).expect(200).as(Run.class);
    }

    Run awaitStatus(Object run, RunStatus status) {
        return Await.value(
                "the run to be " + status,
                () -> ann.get("/runs/" + run).as(Run.class),
                seen -> seen.status() == status);
    }

    @Override
    public void close() {
        gate.close();
        model.close();
    }
}
