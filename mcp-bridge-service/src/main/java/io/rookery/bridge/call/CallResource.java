package io.rookery.bridge.call;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.tool.InputReply;
import io.rookery.contracts.tool.Resumption;
import io.rookery.contracts.tool.ToolCallRequest;
import io.rookery.contracts.tool.ToolCallResult;
import io.rookery.kit.http.Ids;
import io.rookery.kit.identity.CurrentCaller;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/acting/calls/{key}")
@Consumes(MediaType.APPLICATION_JSON)
public class CallResource {
    private final CurrentCaller currentCaller;
    private final Calls calls;
    private final CallRecords records;
    private final Signals signals;
    private final Attempts attempts;

    CallResource(CurrentCaller currentCaller, Calls calls, CallRecords records, Signals signals, Attempts attempts) {
        this.attempts = attempts;
        this.currentCaller = currentCaller;
        this.calls = calls;
        this.records = records;
        this.signals = signals;
    }

    @PUT
    @Operation(hidden = true)
    public Uni<ToolCallResult> call(@RestPath String key, @RestQuery long after, @Nullable ToolCallRequest request) {
        Call call = callOf(key, request);
        InputReply reply = call.request().reply();
        return reply != null && reply.resumption() instanceof Resumption.Held question
                ? signals.reply(call, question, reply).chain(() -> calls.ask(call, Math.max(after, question.serial())))
                : calls.ask(call, after);
    }

    /** It may overtake the call itself, which then finds its key taken. */
    @POST
    @Path("cancel")
    @Operation(hidden = true)
    public Uni<Void> cancel(@RestPath String key, @Nullable ToolCallRequest request) {
        Call call = callOf(key, request);
        return records.refuse(call, Outcomes.CANCELLED)
                .chain(() -> signals.cancel(call))
                .chain(() -> attempts.giveUp(call));
    }

    private Call callOf(String key, @Nullable ToolCallRequest request) {
        if (request == null || !isWhole(request)) {
            throw ProblemException.invalid("A call needs \"revision\", \"server\", \"tool\" and \"arguments\".");
        }
        Caller caller = currentCaller.get();
        if (!caller.mayEnter(request.revision().project())) {
            throw ProblemException.notFound("project");
        }
        return new Call(Ids.parse(key, "call"), caller, request);
    }

    private static boolean isWhole(ToolCallRequest request) {
        return Stream.of(request.revision(), request.server(), request.tool(), request.arguments())
                        .allMatch(Objects::nonNull)
                && request.revision().project() != null;
    }
}
