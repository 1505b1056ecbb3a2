package io.rookery.system.observability;

import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Gate;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.util.Map;
import java.util.UUID;

/** A team whose one run uses an approval, the bridge and mail, in a trace of its own. */
final class TracedTeam implements AutoCloseable {
    static final String RUNTIME = "agent-runtime";
    static final String CALLER = "00000000000000c1";

    /** In everything that a user, an editor, a model or a tool says here. */
    static final String PRIVATE = "confidential";

    final String trace = UUID.randomUUID().toString().replace("-", "");
    final ToolServer shop = new ToolServer()
            .tool("refund", call -> PRIVATE + " receipt")
            .tool("audit", call -> {
                throw new IllegalStateException(PRIVATE + " complaint");
            });
    final TestProject project;

    private final Stack stack;
    private final Gate gate = new Gate();
    private final ScriptedModel model = ScriptedModel.answering(this::reply);
    private Run run;
    private long runtime;

    TracedTeam(Stack stack) {
        this.stack = stack;
        project = TestProject.create(stack, model, """
                kafka: {roles: [user]}
                providers: {scripted: {retries: 0, timeoutSeconds: 300}}
                toolServers: {shop: {url: "%1$s", tools: {refund: {approval: required}}}}
                entry: clerk
                agents:
                  clerk: {instruction: The %2$s clerk., tools: [shop], mailTo: [auditor]}
                  auditor: {instruction: The %2$s auditor., tools: [shop]}
                  writer: {instruction: The %2$s writer.}
                  desk: {type: sequential, steps: [writer]}
                """.formatted(shop.url(), PRIVATE));
    }

    /** Takes the run as far as the auditor's first model call, and holds that open. */
    TracedTeam begin(Collector collector) {
        Api ann = project.user("ann");
        run = ann.with("traceparent", "00-" + trace + "-" + CALLER + "-01")
                .post("/runs", Map.of("input", "A " + PRIVATE + " refund"))
                .ok()
                .as(Run.class);
        ann.with("Prefer", "respond-async")
                .post(
                        "/runs/" + run.id() + "/answers",
                        new Answer(run.waitingFor().get(0).request().toString(), true, PRIVATE, null))
                .ok();
        gate.awaitArrivals(1);
        runtime = stack.process(RUNTIME, 1).pid();
        // What has ended and is not sent yet dies with its process.
        Await.until(
                "the spans so far",
                () -> collector.spansOf(trace).stream()
                        .anyMatch(span -> span.name().equals("accept mail")));
        return this;
    }

    /** Lets the run go on in another process. The runtime is crashed unless another test has done that meanwhile. */
    Run finish() {
        if (stack.process(RUNTIME, 1).pid() == runtime) {
            stack.crash(RUNTIME, 1);
        }
        gate.open();
        return run;
    }

    @Override
    public void close() {
        gate.close();
        model.close();
        shop.close();
    }

    private Reply reply(ModelCall call) {
        int results = call.toolResults().size();
        if (call.instruction().contains("writer")) {
            return Reply.error(500, "A " + PRIVATE + " outage");
        }
        if (call.instruction().contains("The " + PRIVATE + " auditor")) {
            return results == 0
                    ? Reply.held(gate).thenToolCall("audit", Map.of("order", PRIVATE))
                    : Reply.text(PRIVATE);
        }
        return switch (results) {
            case 0 -> Reply.toolCall("refund", Map.of("order", PRIVATE)).withUsage(70, 7);
            case 1 -> Reply.toolCall("send_email", Map.of("to", "auditor", "subject", PRIVATE, "body", PRIVATE));
            default -> Reply.text("A " + PRIVATE + " answer");
        };
    }
}
