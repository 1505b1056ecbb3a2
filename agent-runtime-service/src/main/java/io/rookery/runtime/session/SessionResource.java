package io.rookery.runtime.session;

import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.http.Page;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.StorableText;
import io.rookery.contracts.session.Session;
import io.rookery.contracts.session.SessionMessage;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.Paging;
import io.rookery.runtime.journal.JournalReader;
import io.rookery.runtime.run.Reviews;
import io.rookery.runtime.run.Viewer;
import io.rookery.runtime.run.Viewers;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/sessions")
@Tag(name = "Sessions")
public class SessionResource {
    private final Viewers viewers;
    private final SessionQueries sessions;
    private final History history;
    private final Reviews reviews;
    private final Removal removal;
    private final JournalReader journal;

    SessionResource(
            Viewers viewers,
            SessionQueries sessions,
            History history,
            Reviews reviews,
            Removal removal,
            JournalReader journal) {
        this.journal = journal;
        this.viewers = viewers;
        this.sessions = sessions;
        this.history = history;
        this.reviews = reviews;
        this.removal = removal;
    }

    @GET
    @Operation(operationId = "listSessions", summary = "List your sessions, the last used first")
    public Uni<Page<Session>> list(
            @RestPath String project,
            @RestQuery
                    @Parameter(
                            description =
                                    "For reviewers: whose sessions instead, such as user:ann, or * for everybody's")
                    @Nullable
                    String owner,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String cursor) {
        return viewers.in(project)
                .chain(viewer -> owner == null
                        ? sessions.list(viewer, Paging.of(limit, cursor))
                        : review(viewer, StorableText.of(owner), Paging.of(limit, cursor)));
    }

    @GET
    @Path("/{id}")
    @Operation(operationId = "getSession", summary = "Read a session")
    public Uni<Session> get(@RestPath String project, @RestPath String id) {
        return viewers.in(project)
                .chain(viewer -> reviews.ofSession(viewer, Ids.parse(id, "session"), "summary"))
                .chain(viewer -> sessions.find(viewer, Ids.parse(id, "session")));
    }

    @GET
    @Path("/{id}/messages")
    @Operation(operationId = "listMessages", summary = "Read a session's messages, oldest first")
    public Uni<Page<SessionMessage>> messages(
            @RestPath String project,
            @RestPath String id,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String cursor) {
        return viewers.in(project)
                .chain(viewer -> reviews.ofSession(viewer, Ids.parse(id, "session"), "messages"))
                .chain(viewer -> history.page(viewer, Ids.parse(id, "session"), Paging.of(limit, cursor)));
    }

    @GET
    @Path("/{id}/state")
    @Operation(
            operationId = "getSessionState",
            summary = "Read who has the conversation, and the state, after the last run that ended")
    public Uni<Standing> state(@RestPath String project, @RestPath String id) {
        return viewers.in(project)
                .chain(viewer -> reviews.ofSession(viewer, Ids.parse(id, "session"), "state"))
                .chain(viewer -> sessions.find(viewer, Ids.parse(id, "session")))
                .chain(session -> journal.stateAfter(session.id(), Integer.MAX_VALUE))
                .map(now -> new Standing(
                        now.memory().trail(), new TreeMap<>(now.memory().outputs())));
    }

    @DELETE
    @Path("/{id}")
    @Operation(
            operationId = "deleteSession",
            summary = "Delete a session with its runs, stopping any that is under way")
    public Uni<Void> delete(@RestPath String project, @RestPath String id) {
        return viewers.in(project).chain(viewer -> removal.delete(viewer, Ids.parse(id, "session")));
    }

    private Uni<Page<Session>> review(Viewer viewer, String owner, Paging paging) {
        String principal = owner.equals("*") ? null : Caller.principalNamed(owner);
        return reviews.ofList(viewer, requireNonNullElse(principal, owner))
                .chain(() -> sessions.listAll(viewer.project(), principal, paging));
    }
}
