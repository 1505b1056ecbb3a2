package io.rookery.runtime.backlog;

import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.run.BacklogState;
import io.rookery.kit.audit.Audit;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.identity.CurrentCaller;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/backlog")
@Tag(name = "Backlog", description = "For editors.")
public class BacklogResource {
    private final CurrentCaller caller;
    private final ConfigCache config;
    private final Backlogs backlogs;
    private final BulkActions bulk;
    private final Audit audit;

    BacklogResource(CurrentCaller caller, ConfigCache config, Backlogs backlogs, BulkActions bulk, Audit audit) {
        this.caller = caller;
        this.config = config;
        this.backlogs = backlogs;
        this.bulk = bulk;
        this.audit = audit;
    }

    @GET
    @Operation(operationId = "getBacklog", summary = "Tell how many runs are at work and queued")
    public Uni<BacklogState> get(@RestPath String project) {
        return enter(project).chain(head -> backlogs.of(head.id()));
    }

    @POST
    @Path("/pause")
    @Operation(operationId = "pauseTasks", summary = "Start no more tasks")
    public Uni<BacklogState> pause(@RestPath String project) {
        return enter(project)
                .map(ProjectHead::id)
                .call(backlogs::pause)
                .invoke(id -> audit.note(record(id, "backlog.paused")))
                .chain(backlogs::of);
    }

    @POST
    @Path("/resume")
    @Operation(operationId = "resumeTasks", summary = "Start tasks again")
    public Uni<BacklogState> resume(@RestPath String project) {
        return enter(project)
                .map(ProjectHead::id)
                .call(backlogs::resume)
                .invoke(id -> audit.note(record(id, "backlog.resumed")))
                .chain(backlogs::of);
    }

    @POST
    @Path("/cancel")
    @Operation(operationId = "cancelTasks", summary = "Cancel the tasks that match a filter")
    public Uni<BulkResult> cancel(@RestPath String project, @Nullable RunFilter filter) {
        return enter(project)
                .chain(head -> bulk.cancel(head.id(), given(filter))
                        .invoke(result -> note(head, "backlog.cancelled", result)));
    }

    @POST
    @Path("/retry")
    @Operation(operationId = "retryTasks", summary = "Go on with the failed tasks that match a filter")
    public Uni<BulkResult> retry(@RestPath String project, @Nullable RunFilter filter) {
        // A retry often follows the save that mends its cause, of which this replica may not have heard yet.
        return enter(project)
                .chain(config::latest)
                .invoke(() -> config.dropProject(project))
                .chain(head -> bulk.retry(head, given(filter)).invoke(result -> note(head, "backlog.retried", result)));
    }

    private Uni<ProjectHead> enter(String project) {
        Caller who = caller.get();
        return config.enter(who, project).invoke(() -> who.requireEditor("see or manage the backlog"));
    }

    private static RunFilter given(@Nullable RunFilter filter) {
        if (filter == null) {
            throw ProblemException.invalid("Send a filter as JSON. {} stands for all tasks.");
        }
        return filter;
    }

    private void note(ProjectHead project, String action, BulkResult result) {
        audit.note(record(project.id(), action).with("runs", Long.toString(result.runs())));
    }

    private AuditRecord record(UUID project, String action) {
        return AuditRecord.of(caller.get(), project, action, null);
    }
}
