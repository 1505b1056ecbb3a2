package io.rookery.eval.suite;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.rookery.contracts.eval.Rehearsal;
import io.rookery.contracts.json.Json;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Cases, and what holds for all of them.
 *
 * @param name with {@code version}, set by Rookery and ignored in a request
 * @param agent to which the cases are sent; left out, the entry agent
 * @param judgeModel {@code provider/model}; left out, the project's default
 * @param embeddingModel {@code provider/model}; left out, the bundled model
 * @param concurrency how many cases run side by side
 * @param roles that the cases' user has
 * @param alertDrop how far a score may fall below that of the revision before without an alert
 */
public record Suite(
        @Nullable String name,
        @Nullable Integer version,
        @Nullable String description,
        @Nullable String agent,
        @Nullable Method method,
        @Nullable String rubric,
        @Nullable Double threshold,
        @Nullable Integer repeats,
        @Nullable String judgeModel,
        @Nullable String embeddingModel,
        @Nullable Integer concurrency,
        Rehearsal.@Nullable LiveTools liveTools,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> roles,
        @Nullable GateRules gate,
        @Nullable Double alertDrop,
        @Nullable Sampling online,
        List<Case> cases) {

    public static final Suite EMPTY = Json.read("{}", Suite.class);

    /** {@code maxDrop} is against the live revision's score. */
    public record GateRules(
            @Nullable Double minScore, @Nullable Double maxDrop) {}

    /**
     * Has a judge score live runs.
     *
     * @param sample their share, from 0 to 1
     * @param rubric left out, the suite's
     * @param agent takes only the runs that this agent has answered
     */
    public record Sampling(
            @Schema(required = true) Double sample,
            @Nullable String rubric,
            @Nullable String agent) {}

    public Suite withCases(List<Case> others) {
        return as(name, version, others);
    }

    Suite as(@Nullable String newName, @Nullable Integer newVersion, List<Case> newCases) {
        return new Suite(
                newName,
                newVersion,
                description,
                agent,
                method,
                rubric,
                threshold,
                repeats,
                judgeModel,
                embeddingModel,
                concurrency,
                liveTools,
                roles,
                gate,
                alertDrop,
                online,
                newCases);
    }

    public int width() {
        return requireNonNullElse(concurrency, 32);
    }

    public double toleratedDrop() {
        return requireNonNullElse(alertDrop, 0.05);
    }

    public Set<String> usersRoles() {
        return roles.isEmpty() ? Set.of("user") : Set.copyOf(roles);
    }
}
