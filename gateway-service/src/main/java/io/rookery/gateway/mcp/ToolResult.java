package io.rookery.gateway.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.http.Problem;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunError;
import io.rookery.contracts.run.RunStatus;
import io.rookery.gateway.dialect.Notices;
import io.rookery.kit.run.RunNews;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Some clients show a model only the text and others only the structure, so each tells it all. */
record ToolResult(
        List<Text> content,
        @Nullable Standing structuredContent,
        @JsonProperty("isError") boolean failed) {

    record Text(String type, String text) {
        static Text of(String text) {
            return new Text("text", text);
        }
    }

    record Standing(
            @JsonProperty("session_id") UUID session,
            @JsonProperty("run_id") UUID run,
            RunStatus status,
            @Nullable JsonNode output,
            @Nullable RunError error,
            @Nullable String notice,
            @Nullable String link) {}

    /** {@code answered} is the run that a refused answer was for. Without it a model would begin all over. */
    static ToolResult refusal(Problem problem, @Nullable String answered) {
        String advice = answered == null || problem.status() == 404
                ? ""
                : "\nThe run still waits. Call this tool again with run_id " + answered + ".";
        return new ToolResult(List.of(Text.of(problem.detail() + advice)), null, true);
    }

    static ToolResult of(RunNews news, String link) {
        Run run = news.run();
        // Until it is settled, the run may be described as it was before.
        RunStatus status = news.settled() ? run.status() : RunStatus.RUNNING;
        String fetch = "To get the result, call this tool again with run_id " + run.id() + ".";
        String text = switch (status) {
            case COMPLETED -> run.output() == null ? "" : Json.text(run.output());
            case FAILED -> requireNonNull(run.error()).message();
            case CANCELLED -> Notices.CANCELLED;
            case QUEUED, RUNNING -> "The agent is still at work: " + link + "\n" + fetch;
            case WAITING ->
                run.openQuestion()
                        .map(question ->
                                Notices.of(question) + "\nTo answer, call this tool again with the session_id.")
                        .orElseGet(() -> Notices.of(run.waitingFor())
                                + "\nOnce a person has decided, the run goes on at " + link + "\n" + fetch);
        };
        boolean ended = status.isFinal();
        return new ToolResult(
                List.of(Text.of(text), Text.of("session_id: " + run.session())),
                new Standing(
                        run.session(),
                        run.id(),
                        status,
                        status == RunStatus.COMPLETED ? run.output() : null,
                        run.error(),
                        ended ? null : text,
                        ended ? null : link),
                ended && status != RunStatus.COMPLETED);
    }
}
