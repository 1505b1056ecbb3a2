package io.rookery.gateway.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunError;
import io.rookery.contracts.run.RunStatus;
import io.rookery.gateway.dialect.Notices;
import io.rookery.kit.run.RunNews;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How a run stands when its call returns.
 *
 * @param text the answer, the error, or what to do next
 * @param link where a person can see the run
 */
record Standing(Run run, RunStatus status, String text, String link) {

    record Summary(
            @JsonProperty("session_id") UUID session,
            @JsonProperty("run_id") UUID run,
            RunStatus status,
            @Nullable JsonNode output,
            @Nullable RunError error,
            @Nullable String notice,
            @Nullable String link) {}

    static Standing of(RunNews news, String link, String howToFetch) {
        Run run = news.run();
        // Until it is settled, the run may be described as it was before.
        RunStatus status = news.settled() ? run.status() : RunStatus.RUNNING;
        String text = switch (status) {
            case COMPLETED -> run.output() == null ? "" : Json.text(run.output());
            case FAILED -> requireNonNull(run.error()).message();
            case CANCELLED -> Notices.CANCELLED;
            case QUEUED, RUNNING -> "The run is still under way: " + link + "\n" + howToFetch;
            case WAITING ->
                Notices.of(run.waitingFor()) + "\nOnce a person has decided, the run goes on at " + link + "\n"
                        + howToFetch;
        };
        return new Standing(run, status, text, link);
    }

    Optional<PersonRequest> question() {
        return run.openQuestion().filter(open -> status == RunStatus.WAITING);
    }

    Standing saying(String otherText) {
        return new Standing(run, status, otherText, link);
    }

    boolean hasFailed() {
        return status.isFinal() && status != RunStatus.COMPLETED;
    }

    Summary summary() {
        boolean ended = status.isFinal();
        return new Summary(
                run.session(),
                run.id(),
                status,
                status == RunStatus.COMPLETED ? run.output() : null,
                run.error(),
                ended ? null : text,
                ended ? null : link);
    }
}
