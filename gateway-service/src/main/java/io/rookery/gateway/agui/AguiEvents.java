package io.rookery.gateway.agui;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.NumberedEvent;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunEvent;
import io.rookery.gateway.stream.EventBatch;
import io.rookery.kit.run.RunNews;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Retells the news of one run as AG-UI's events, without what nested agents do. */
final class AguiEvents {
    private static final String CUSTOM_PREFIX = "rookery.";

    private final RunInput input;

    /** What has been sent of each open message. */
    private final Map<String, StringBuilder> open = new HashMap<>();

    private final List<AguiEvent> unsent = new ArrayList<>();
    private int lastEvent;

    record Withdrawn(String messageId) {}

    AguiEvents(RunInput input) {
        this.input = input;

        lastEvent =
                input.hasNewMessage() ? 0 : input.resume().get(0).interrupt().lastEvent();
        unsent.add(new AguiEvent.RunStarted(input.threadId(), input.runId(), "1.0"));
    }

    EventBatch translate(RunNews news) {
        for (NumberedEvent numbered : news.events()) {
            lastEvent = requireNonNullElse(numbered.id(), lastEvent);
            retell(numbered.event());
        }
        List<Interrupt> interrupts = interruptsOf(news);
        if (!interrupts.isEmpty()) {
            finish(new AguiEvent.Outcome("interrupt", interrupts), null, null);
        }
        EventBatch batch = EventBatch.ofData(List.copyOf(unsent), news.last() || !interrupts.isEmpty());
        unsent.clear();
        return batch;
    }

    /** A client must answer every interrupt, so what only others may approve is none: the stream stays open for that. */
    private List<Interrupt> interruptsOf(RunNews news) {
        Run run = news.run();
        return run.requestsToItsUser().stream()
                .filter(request -> news.settled())
                .map(request -> Interrupt.of(
                        new InterruptId(run.id(), lastEvent, request.request(), input.lastSaid()), request))
                .toList();
    }

    private void retell(RunEvent event) {
        if (event instanceof RunEvent.MessageDelta delta && delta.path().isEmpty()) {
            say(idOf(event, delta.message()), delta.agent(), delta.text());
        } else if (event instanceof RunEvent.MessageCompleted completed
                && completed.path().isEmpty()) {
            complete(idOf(event, completed.message()), completed);
        } else if (event instanceof RunEvent.MessageReset reset && reset.path().isEmpty()) {
            withdraw(idOf(event, reset.message()));
        } else if (event instanceof RunEvent.ToolCalled called && called.path().isEmpty()) {
            String id = idOf(event, called.call());
            unsent.add(new AguiEvent.CallStart(id, called.tool()));
            unsent.add(new AguiEvent.CallArguments(id, Json.write(called.arguments())));
            unsent.add(new AguiEvent.CallEnd(id));
        } else if (event instanceof RunEvent.ToolCompleted completed
                && completed.path().isEmpty()) {
            String id = idOf(event, completed.call());
            unsent.add(new AguiEvent.CallResult(id + "-result", id, completed.result()));
        } else if (event instanceof RunEvent.RunAccepted
                || event instanceof RunEvent.RunWaiting
                || event instanceof RunEvent.AgentHandoff) {
            unsent.add(new AguiEvent.Custom(CUSTOM_PREFIX + event.type(), Json.MAPPER.valueToTree(event)));
        } else {
            retellEnd(event);
        }
    }

    private void retellEnd(RunEvent event) {
        if (event instanceof RunEvent.RunCompleted completed) {
            finish(
                    new AguiEvent.Outcome("success", null),
                    completed.output().isNull() ? null : completed.output(),
                    List.of(AguiEvent.TokenUsage.of(completed.usage())));
        } else if (event instanceof RunEvent.RunCancelled) {
            finish(new AguiEvent.Outcome("cancelled", null), null, null);
        } else if (event instanceof RunEvent.RunFailed failed) {
            unsent.add(
                    new AguiEvent.RunError(failed.error().code(), failed.error().message()));
        }
    }

    /** The whole text need not go on from what was streamed: a structured result has lost its code fence by then. */
    private void complete(String id, RunEvent.MessageCompleted completed) {
        String sent = open.getOrDefault(id, new StringBuilder()).toString();
        if (completed.text().startsWith(sent)) {
            say(id, completed.agent(), completed.text().substring(sent.length()));
            end(id);
        } else {
            withdraw(id);
            say(id + "-whole", completed.agent(), completed.text());
            end(id + "-whole");
        }
    }

    private void withdraw(String id) {
        end(id);
        unsent.add(new AguiEvent.Custom(CUSTOM_PREFIX + "message.reset", new Withdrawn(id)));
    }

    private void say(String id, String agent, String text) {
        if (text.isEmpty()) {
            return;
        }
        if (!open.containsKey(id)) {
            unsent.add(new AguiEvent.TextStart(id, "assistant", agent));
        }
        open.computeIfAbsent(id, begun -> new StringBuilder()).append(text);
        unsent.add(new AguiEvent.TextContent(id, text));
    }

    private void end(String id) {
        if (open.remove(id) != null) {
            unsent.add(new AguiEvent.TextEnd(id));
        }
    }

    private void finish(
            AguiEvent.Outcome outcome, @Nullable JsonNode result, @Nullable List<AguiEvent.TokenUsage> usage) {
        List.copyOf(open.keySet()).forEach(this::end);
        unsent.add(new AguiEvent.RunFinished(input.threadId(), input.runId(), outcome, result, usage));
    }

    // A run's own ids recur in the next run, and a client keeps the whole thread.
    private static String idOf(RunEvent event, Object idInRun) {
        return event.run() + "-" + idInRun;
    }
}
