package io.rookery.system.chaos;

import io.rookery.system.chaos.Evidence.Request;
import io.rookery.system.chaos.Evidence.Step;
import io.rookery.system.support.Await;
import io.rookery.system.support.Gate;
import io.rookery.system.support.ModelCall;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The model and the tool server, and their own log of what they were asked. */
final class StandIns implements AutoCloseable {
    static final String CLERK = "clerk";
    static final String AUDITOR = "auditor";

    private final Map<String, Job> jobs;
    private final Queue<Request> log = new ConcurrentLinkedQueue<>();
    private final ScriptedModel model = ScriptedModel.answering(this::reply);
    private final ToolServer tools = new ToolServer();
    private final AtomicInteger openModelCalls = new AtomicInteger();
    private final AtomicInteger openToolCalls = new AtomicInteger();
    private volatile Snare snare = new Snare(0, 0);

    /** Keeps the next few calls open, so that a fault surely meets some. All others go on. */
    static final class Snare implements AutoCloseable {
        private final Semaphore modelCalls;
        private final Semaphore toolCalls;
        private final Gate gate = new Gate();

        private Snare(int modelCalls, int toolCalls) {
            this.modelCalls = new Semaphore(modelCalls);
            this.toolCalls = new Semaphore(toolCalls);
        }

        boolean isFull() {
            return modelCalls.availablePermits() + toolCalls.availablePermits() == 0;
        }

        @Override
        public void close() {
            gate.open();
        }
    }

    StandIns(List<Job> jobs) {
        this.jobs = jobs.stream().collect(Collectors.toMap(Job::name, job -> job));
        for (Tool tool : Tool.values()) {
            tools.tool(
                    tool.label(),
                    ToolServer.ANY_ARGUMENTS,
                    Map.of("readOnlyHint", tool.isSafeToRepeat()),
                    call -> work(tool, this.jobs.get(call.argument("job"))));
        }
    }

    static String answer(String job, List<String> results) {
        return "Finished " + job + ": " + String.join(", ", results);
    }

    TestProject createProject(Stack stack) {
        return TestProject.create(stack, model, """
                kafka: {roles: [user]}
                toolServers: {shop: {url: "%s", tools: {refund: {approval: required}}}}
                entry: clerk
                agents:
                  clerk: {instruction: You are the clerk., tools: [shop], mailTo: [auditor]}
                  auditor: {instruction: You are the auditor., tools: [shop]}
                """.formatted(tools.url()));
    }

    Snare snare(int modelCalls, int toolCalls) {
        Snare fresh = new Snare(modelCalls, toolCalls);
        snare = fresh;
        return fresh;
    }

    String openCalls() {
        return openModelCalls + " model calls and " + openToolCalls + " tool calls";
    }

    List<Request> log() {
        return List.copyOf(log);
    }

    @Override
    public void close() {
        snare.close();
        model.close();
        tools.close();
    }

    private Reply reply(ModelCall call) {
        Instant arrived = Instant.now();
        Job job = jobs.get(Job.nameIn(call.input()));
        String agent = call.instruction().contains("You are the auditor.") ? AUDITOR : CLERK;
        List<String> said = call.texts("user");
        List<String> results = call.toolResults();
        log.add(new Request(
                Step.ofModel(job.name(), agent, results.isEmpty() ? 0 : 1),
                said.subList(0, said.size() - 1).stream().map(Job::nameIn).toList(),
                arrived));
        Snare current = snare;
        linger(openModelCalls, job.modelTime(), current.modelCalls.tryAcquire() ? current : null);

        boolean mails = job.errand() == Job.Errand.MAIL && agent.equals(CLERK);
        if (results.isEmpty() && mails) {
            return Reply.toolCall("send_email", Map.of("to", AUDITOR, "body", job.name()));
        }
        if (results.isEmpty() && !job.tools().isEmpty()) {
            Reply reply = Reply.text();
            job.tools().forEach(tool -> reply.thenToolCall(tool.label(), Map.of("job", job.name())));
            return reply;
        }
        // The answer is made of what the model was shown, so a result that is wrong or missing makes it wrong.
        String answer = mails
                ? results.get(0).substring(results.get(0).lastIndexOf('\n') + 1)
                : answer(job.name(), results.stream().map(StandIns::gist).toList());
        return Reply.text(answer.split("(?<= )"));
    }

    private static String gist(String result) {
        return Stream.of(Tool.values())
                .filter(tool -> result.contains("The outcome of " + tool.label() + " is unknown"))
                .map(Tool::doubt)
                .findFirst()
                .orElse(result);
    }

    private String work(Tool tool, Job job) {
        log.add(new Request(Step.ofTool(job.name(), tool), List.of(), Instant.now()));
        Snare current = snare;
        linger(openToolCalls, job.toolTime(), current.toolCalls.tryAcquire() ? current : null);
        return tool.resultFor(job.name());
    }

    private static void linger(AtomicInteger open, Duration time, Snare caught) {
        open.incrementAndGet();
        try {
            if (caught != null) {
                caught.gate.pass();
            }
            Await.pause(time);
        } finally {
            open.decrementAndGet();
        }
    }
}
