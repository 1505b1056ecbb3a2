package io.rookery.runtime.tool;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rookery.contracts.config.RevisionRef;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.ToolCallRequest;
import io.rookery.contracts.tool.ToolCallResult;
import io.rookery.contracts.tool.ToolListing;
import io.rookery.kit.client.Services;
import io.rookery.kit.config.RefreshingCache;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.RemoteCall;
import io.rookery.runtime.core.state.Assignment;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jboss.logging.Logger;

/** The runtime's side of mcp-bridge-service. */
@Singleton
public class Bridge {
    /** The code of a failure that the tool or its server has reported. */
    public static final String TOOL_FAILED = "tool_failed";

    private static final Logger LOG = Logger.getLogger(Bridge.class);
    private static final Duration SLOW_FAILURE = Duration.ofSeconds(3);
    private static final ToolCallResult UNRECORDED = new ToolCallResult(
            ToolCallResult.Status.UNKNOWN,
            "Something went wrong in Rookery during the call. It may or may not have taken effect.");

    private final Services services;
    /** Servers that were slow to fail. They are left out for a while, or every model call would wait for them. */
    private final Cache<Source, Boolean> hanging = Caffeine.newBuilder()
            .maximumSize(2_000)
            .expireAfterWrite(Duration.ofSeconds(30))
            .build();

    private final RefreshingCache<Source, ToolListing> listings;

    private record Source(RevisionRef revision, String server, Caller caller) {}

    Bridge(Services services) {
        this.services = services;
        this.listings = new RefreshingCache<>(2_000, Duration.ofSeconds(30), this::list);
    }

    /** Empty if the server cannot be listed. If the bridge itself is away, that is an outage and fails. */
    Uni<Optional<ToolListing>> toolsOf(RevisionRef revision, Caller caller, String server) {
        Source source = new Source(revision, server, caller);
        if (hanging.getIfPresent(source) != null) {
            return Uni.createFrom().item(Optional.empty());
        }
        Instant slow = Instant.now().plus(SLOW_FAILURE);
        return listings.get(source)
                .map(Optional::of)
                .onFailure(failure -> !isAway(failure))
                .recoverWithItem(failure -> {
                    LOG.warnf(
                            "Project %s goes without the tools of %s: %s",
                            revision.project(), server, failure.getMessage());
                    if (Instant.now().isAfter(slow)) {
                        hanging.put(source, true);
                    }
                    return Optional.empty();
                });
    }

    /** Safe to repeat, here or on another replica: the bridge makes one call for the step's key. */
    public Uni<Outcome> call(RunState run, Node step, RemoteCall call) {
        Assignment assignment = run.assignment();
        ToolCallRequest request =
                new ToolCallRequest(assignment.revision(), call.server(), call.tool(), call.arguments());
        return services.bridge()
                .call(assignment.caller(), HttpMethod.PUT, "/acting/calls/" + RemoteCall.keyOf(run, step), request)
                .map(body -> Json.read(body.getBytes(), ToolCallResult.class))
                .onFailure(Bridge::isDefect)
                .retry()
                .withBackOff(Duration.ofSeconds(1))
                .atMost(4)
                .onFailure(Bridge::isDefect)
                .recoverWithItem(UNRECORDED)
                .chain(result -> switch (result.status()) {
                    case PENDING -> call(run, step, call);
                    case SUCCEEDED -> Uni.createFrom().item(new Outcome.Result(result.text()));
                    case FAILED -> Uni.createFrom().item(new Outcome.Failure(TOOL_FAILED, result.text()));
                    case UNKNOWN ->
                        Uni.createFrom().item(new Outcome.Failure(RemoteCall.OUTCOME_UNKNOWN, result.text()));
                });
    }

    private static boolean isAway(Throwable failure) {
        return failure instanceof ProblemException problem && problem.problem().status() == 503;
    }

    private static boolean isDefect(Throwable failure) {
        return !isAway(failure) && !ProblemException.isRefusal(failure);
    }

    private Uni<ToolListing> list(Source source) {
        String path = ToolListing.pathOf(source.revision(), source.server());
        return services.bridge().get(source.caller(), path, ToolListing.class);
    }
}
