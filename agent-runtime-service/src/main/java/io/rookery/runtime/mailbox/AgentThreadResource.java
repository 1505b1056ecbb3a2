package io.rookery.runtime.mailbox;

import io.rookery.contracts.http.Page;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.Paging;
import io.rookery.runtime.mailbox.AgentThreads.AgentMail;
import io.rookery.runtime.mailbox.AgentThreads.AgentThread;
import io.rookery.runtime.run.Viewers;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/mail/agent-threads")
@Tag(name = "Mail")
public class AgentThreadResource {
    private final Viewers viewers;
    private final AgentThreads threads;

    AgentThreadResource(Viewers viewers, AgentThreads threads) {
        this.viewers = viewers;
        this.threads = threads;
    }

    @GET
    @Operation(
            operationId = "listAgentThreads",
            summary = "List the threads among agents on your account, the newest first")
    public Uni<Page<AgentThread>> list(
            @RestPath String project, @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
        return viewers.in(project).chain(viewer -> threads.list(viewer, Paging.of(limit, cursor)));
    }

    @GET
    @Path("/{id}")
    @Operation(operationId = "getAgentThread", summary = "Read a thread among agents, oldest first")
    public Uni<Page<AgentMail>> read(
            @RestPath String project,
            @RestPath String id,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String cursor) {
        return viewers.in(project)
                .chain(viewer -> threads.read(viewer, Ids.parse(id, "thread"), Paging.of(limit, cursor)));
    }
}
