package io.rookery.runtime.webhook;

import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.kit.database.Statement;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Word that a request has opened. It leaves out what was said and what a tool would be given, which are for those who
 * may follow the link.
 *
 * @param project with {@code link}, filled in when it is sent
 */
public record Notice(
        @Nullable String project,
        UUID request,
        PersonRequest.Kind kind,
        UUID run,
        String user,
        String agent,
        @Nullable String server,
        @Nullable String tool,
        List<String> by,
        Instant askedAt,
        Instant expiresAt,
        @Nullable String link) {
    public static final String CARRIER = "webhook";

    /**
     * Adds a notice of each request to the statement, if its part {@code run} has a row. Whether the project has a
     * webhook is found out when they are sent.
     */
    public static void addTo(Statement statement, List<PersonRequest> opened) {
        if (!opened.isEmpty()) {
            statement.with(
                    "notices",
                    """
                    insert into outbox (project, partition, carrier, destination, key, payload)
                    select project, partition, ?, 'the webhook of project ' || project, notice ->> 'request', notice
                    from run, json_array_elements(?::text::json) as notice""",
                    CARRIER,
                    Json.write(opened.stream().map(Notice::of).toList()));
        }
    }

    private static Notice of(PersonRequest asked) {
        return new Notice(
                null,
                asked.request(),
                asked.kind(),
                asked.run(),
                asked.user(),
                asked.agent(),
                asked.server(),
                asked.tool(),
                asked.by(),
                asked.askedAt(),
                asked.expiresAt(),
                null);
    }

    Post.Event inProject(String name, String publicUrl) {
        String address = publicUrl + "/api/v1/projects/" + name + "/requests/" + request;
        return new Post.Event(
                "request.opened",
                askedAt,
                new Notice(name, request, kind, run, user, agent, server, tool, by, askedAt, expiresAt, address));
    }
}
