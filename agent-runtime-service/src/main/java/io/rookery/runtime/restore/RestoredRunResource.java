package io.rookery.runtime.restore;

import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.audit.Audit;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.http.Paging;
import io.rookery.kit.identity.CurrentCaller;
import io.rookery.runtime.run.Stops;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/restored-runs")
@Tag(name = "Instance")
public class RestoredRunResource {

    private static final int CANCELLED_AT_ONCE = 1000;

    private final CurrentCaller caller;
    private final ConfigCache config;
    private final Holds holds;
    private final Stops stops;
    private final Audit audit;

    /** Nothing that was said in it: that is for its user and the project's reviewers. {@code project} is null if deleted. */
    public record RestoredRun(
            UUID run,
            @Nullable String project,
            UUID session,
            String owner,
            String agent,
            String status,
            Instant createdAt) {}

    /** Either some runs, or {@code all: true}. */
    public record RestoredRunChoice(
            @Nullable List<UUID> runs, @Nullable Boolean all) {}

    public record RestoredRunsDecided(int runs, long remaining) {}

    RestoredRunResource(CurrentCaller caller, ConfigCache config, Holds holds, Stops stops, Audit audit) {
        this.caller = caller;
        this.config = config;
        this.holds = holds;
        this.stops = stops;
        this.audit = audit;
    }

    @GET
    @Operation(operationId = "listRestoredRuns", summary = "List the runs that a restore holds, oldest first")
    public Uni<Page<RestoredRun>> list(@RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
        administrator();
        return holds.list(Paging.of(limit, cursor))
                .chain(page -> Multi.createFrom()
                        .iterable(page.items())
                        .onItem()
                        .transformToUniAndConcatenate(this::describe)
                        .collect()
                        .asList()
                        .map(runs -> new Page<>(runs, page.next())));
    }

    @POST
    @Path("/resume")
    @Operation(operationId = "resumeRestoredRuns", summary = "Let held runs go on from where the dump has them")
    public Uni<RestoredRunsDecided> resume(@Nullable RestoredRunChoice choice) {
        Caller who = administrator();
        return holds.lift(named(choice)).chain(runs -> decided(who, "restore.resumed", runs));
    }

    @POST
    @Path("/cancel")
    @Operation(operationId = "cancelRestoredRuns", summary = "Cancel up to 1,000 held runs")
    public Uni<RestoredRunsDecided> cancel(@Nullable RestoredRunChoice choice) {
        Caller who = administrator();
        return holds.among(named(choice), CANCELLED_AT_ONCE)
                .call(runs -> Multi.createFrom()
                        .iterable(runs)
                        .call(stops::cancel)
                        .onItem()
                        .ignoreAsUni())
                .chain(runs -> decided(who, "restore.cancelled", runs.size()));
    }

    private Caller administrator() {
        Caller who = caller.get();
        who.requireAdministrator("decide on restored runs");
        return who;
    }

    private static @Nullable List<UUID> named(@Nullable RestoredRunChoice choice) {
        boolean all = choice != null && Boolean.TRUE.equals(choice.all());
        List<UUID> runs = choice == null || choice.runs() == null ? List.of() : choice.runs();
        if (all != runs.isEmpty()) {
            throw ProblemException.invalid("Send either {\"runs\": [ids]} or {\"all\": true}.");
        }
        return all ? null : runs;
    }

    private Uni<RestoredRun> describe(Holds.Held held) {
        return config.project(held.project())
                .map(ProjectHead::name)
                .onFailure(ProblemException::isNotFound)
                .recoverWithNull()
                .map(project -> new RestoredRun(
                        held.run(),
                        project,
                        held.session(),
                        held.owner(),
                        held.agent(),
                        held.status(),
                        held.createdAt()));
    }

    private Uni<RestoredRunsDecided> decided(Caller who, String action, int runs) {
        if (runs > 0) {
            audit.note(AuditRecord.of(who, null, action, null).with("runs", Integer.toString(runs)));
        }
        return holds.count().map(remaining -> new RestoredRunsDecided(runs, remaining));
    }
}
