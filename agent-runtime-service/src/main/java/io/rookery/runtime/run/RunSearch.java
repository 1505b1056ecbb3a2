package io.rookery.runtime.run;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.StorableText;
import io.rookery.contracts.run.RunStatus;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.Times;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Which of a caller's runs to list, as the query says it. */
public record RunSearch(
        @RestQuery @Nullable String session,
        @RestQuery @Nullable String status,
        @RestQuery @Nullable String agent,
        @RestQuery @Nullable String trigger,
        @RestQuery @Nullable String since,
        @RestQuery @Nullable String until,

        @RestQuery
        @Parameter(description = "Words that must all be in the run's id, title, agent, output or error")
        @Nullable
        String q) {

    private static final int MAX_QUERY_LENGTH = 200;
    private static final List<String> STATUSES =
            Arrays.stream(RunStatus.values()).map(RunStatus::label).toList();

    @Nullable
    UUID sessionId() {
        return session == null ? null : Ids.parse(session, "session");
    }

    @Nullable
    String knownStatus() {
        if (status != null && !STATUSES.contains(status)) {
            throw ProblemException.invalid("status must be one of: " + String.join(", ", STATUSES) + ".");
        }
        return status;
    }

    @Nullable
    String agentName() {
        return agent == null ? null : StorableText.of(agent);
    }

    @Nullable
    String triggerName() {
        return trigger == null ? null : StorableText.of(trigger);
    }

    @Nullable
    OffsetDateTime start() {
        return since == null ? null : Times.parse("since", since);
    }

    @Nullable
    OffsetDateTime end() {
        return until == null ? null : Times.parse("until", until);
    }

    List<String> words() {
        if (q != null && q.length() > MAX_QUERY_LENGTH) {
            throw ProblemException.invalid("q is longer than " + MAX_QUERY_LENGTH + " characters.");
        }
        return q == null || q.isBlank()
                ? List.of()
                : List.of(StorableText.of(q).strip().split("\\s+", -1));
    }
}
