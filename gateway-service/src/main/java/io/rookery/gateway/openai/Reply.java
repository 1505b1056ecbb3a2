package io.rookery.gateway.openai;

import com.fasterxml.jackson.databind.util.RawValue;
import io.rookery.contracts.http.Problem;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.NumberedEvent;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunError;
import io.rookery.contracts.run.RunEvent;
import io.rookery.contracts.run.RunStatus;
import io.rookery.gateway.dialect.ExposedAgent;
import io.rookery.gateway.dialect.Notices;
import io.rookery.gateway.door.OpenAiError;
import io.rookery.gateway.stream.EventBatch;
import io.rookery.kit.run.RunNews;
import io.rookery.projectfile.spec.AgentSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Retells one run as a completion, whole or in chunks. Either ends where the run begins to wait for a person. */
final class Reply {
    private static final RawValue DONE = new RawValue("[DONE]");

    private final ExposedAgent agent;
    private final String origin;
    private final boolean wantsUsageChunk;
    private final Transcript transcript = new Transcript();
    private boolean started;

    Reply(ExposedAgent agent, String origin, boolean wantsUsageChunk) {
        this.agent = agent;
        this.origin = origin;
        this.wantsUsageChunk = wantsUsageChunk;
    }

    static String modelOf(ExposedAgent agent) {
        return agent.project().name() + "/" + agent.name();
    }

    /** Why the run has no answer, if so. */
    static Optional<Problem> failureOf(Run run) {
        if (run.status() == RunStatus.CANCELLED) {
            return Optional.of(Problem.of(409, "cancelled", Notices.CANCELLED));
        }
        return Optional.ofNullable(run.error()).map(Reply::problemOf);
    }

    Completion whole(Run run) {
        String output = run.output() == null ? "" : Json.text(run.output());
        return Completion.whole(run, modelOf(agent), run.status() == RunStatus.WAITING ? notice(run) : output);
    }

    EventBatch chunks(RunNews news) {
        Run run = news.run();
        List<Object> data = new ArrayList<>();
        if (!started) {
            started = true;
            data.add(chunk(run, Completion.ASSISTANT, "", null));
        }
        String text = news.events().stream()
                .map(NumberedEvent::event)
                .filter(event -> !isDraft(event))
                .map(transcript::take)
                .collect(Collectors.joining());
        if (news.settled() && run.status() == RunStatus.WAITING) {
            text += transcript.paragraph(notice(run));
        }
        if (news.settled() && run.output() != null && isStructured(run.agent())) {
            text += transcript.paragraph(Json.text(run.output()));
        }
        if (!text.isEmpty()) {
            data.add(chunk(run, null, text, null));
        }
        boolean last = news.settled() || news.last();
        if (last) {
            data.addAll(ending(news));
        }
        return EventBatch.ofData(data, last);
    }

    /** What an agent with a structured result writes may be refused or parsed, so only its output is sent. */
    private boolean isDraft(RunEvent event) {
        return (event instanceof RunEvent.MessageDelta delta && isStructured(delta.agent()))
                || (event instanceof RunEvent.MessageCompleted completed && isStructured(completed.agent()));
    }

    private boolean isStructured(String name) {
        AgentSpec speaker = agent.team().agents().get(name);
        return speaker != null
                && (speaker.outputSchema() != null || !speaker.sections().isEmpty());
    }

    private List<Object> ending(RunNews news) {
        Run run = news.run();
        Optional<Problem> failure = news.settled()
                ? failureOf(run)
                : Optional.of(Problem.of(409, "run_deleted", "The run has been deleted."));
        if (failure.isPresent()) {
            return List.of(OpenAiError.of(failure.get()));
        }
        Completion stop = chunk(run, null, null, Completion.STOP);
        return wantsUsageChunk ? List.of(stop, Completion.usageChunk(run, modelOf(agent)), DONE) : List.of(stop, DONE);
    }

    private Completion chunk(Run run, @Nullable String role, @Nullable String text, @Nullable String finishReason) {
        return Completion.chunk(run, modelOf(agent), new Completion.Said(role, text), finishReason);
    }

    private String notice(Run run) {
        return run.openQuestion()
                .map(question -> new QuestionMark(run.id(), question.request()).after(Notices.of(question)))
                .orElseGet(() -> Notices.of(run.waitingFor()) + "\nThe run goes on at "
                        + Notices.link(origin, agent.project(), run));
    }

    private static Problem problemOf(RunError error) {
        int status = switch (error.code()) {
            case "guardrail_blocked" -> 400;
            case "budget_exceeded", "model_rate_limited" -> 429;
            default -> 500;
        };
        return Problem.of(status, error.code(), error.message());
    }
}
