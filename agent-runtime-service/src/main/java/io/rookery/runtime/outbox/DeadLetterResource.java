package io.rookery.runtime.outbox;

import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.kit.audit.Audit;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.http.Paging;
import io.rookery.kit.identity.CurrentCaller;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;
import java.util.function.BiFunction;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects/{project}/dead-letters")
@Tag(name = "Backlog")
public class DeadLetterResource {

    private final CurrentCaller caller;
    private final ConfigCache config;
    private final DeadLetters letters;
    private final Audit audit;

    public record Resent(int letters) {}

    DeadLetterResource(CurrentCaller caller, ConfigCache config, DeadLetters letters, Audit audit) {
        this.caller = caller;
        this.config = config;
        this.letters = letters;
        this.audit = audit;
    }

    @GET
    @Operation(
            operationId = "listDeadLetters",
            summary = "List the results and webhooks that are out of tries, oldest first")
    public Uni<Page<DeadLetter>> list(
            @RestPath String project, @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
        return enter(caller.get(), project).chain(id -> letters.list(id, Paging.of(limit, cursor)));
    }

    @POST
    @Path("/resend")
    @Operation(operationId = "resendDeadLetters", summary = "Send all dead letters again")
    public Uni<Resent> resendAll(@RestPath String project) {
        Caller who = caller.get();
        return enter(who, project)
                .chain(id -> letters.resend(id, null)
                        .invoke(count -> audit.note(AuditRecord.of(who, id, "dead-letter.resent", null)
                                .with("letters", count.toString()))))
                .map(Resent::new);
    }

    @POST
    @Path("/{id}/resend")
    @Operation(operationId = "resendDeadLetter", summary = "Send a dead letter again")
    public Uni<Void> resend(@RestPath String project, @RestPath String id) {
        return act(project, id, "dead-letter.resent", letters::resend);
    }

    @DELETE
    @Path("/{id}")
    @Operation(operationId = "discardDeadLetter", summary = "Give up on a dead letter")
    public Uni<Void> discard(@RestPath String project, @RestPath String id) {
        return act(project, id, "dead-letter.discarded", letters::discard);
    }

    private Uni<Void> act(String name, String letter, String action, BiFunction<UUID, Long, Uni<Integer>> change) {
        Caller who = caller.get();
        return enter(who, name)
                .call(project -> change.apply(project, letter.matches("\\d{1,18}") ? Long.parseLong(letter) : 0L)
                        .invoke(DeadLetterResource::requireFound))
                .invoke(project -> audit.note(AuditRecord.of(who, project, action, letter)))
                .replaceWithVoid();
    }

    private Uni<UUID> enter(Caller who, String project) {
        return config.enter(who, project)
                .invoke(() -> who.requireEditor("see or manage dead letters"))
                .map(ProjectHead::id);
    }

    private static void requireFound(int letters) {
        if (letters == 0) {
            throw ProblemException.notFound("dead letter");
        }
    }
}
