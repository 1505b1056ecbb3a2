package io.rookery.config.revision;

import io.rookery.config.project.Project;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Whoever may write a task topic, or make a trigger fire, acts with the roles that the file names there, so naming one gives it. */
@Singleton
class TaskRoles {
    private final Revisions revisions;

    TaskRoles(Revisions revisions) {
        this.revisions = revisions;
    }

    /** Refuses a role that the caller does not hold, unless the live revision has it in the same place. */
    Uni<Void> admit(Caller caller, Project project, Revision revision) {
        Map<String, Set<String>> wanted = revision.givenRoles();
        if (wanted.values().stream().flatMap(Set::stream).allMatch(role -> caller.mayGive(role))) {
            return Uni.createFrom().voidItem();
        }
        Integer live = project.live();
        Uni<Map<String, Set<String>>> given = live == null
                ? Uni.createFrom().item(Map.of())
                : revisions.numbered(project.id(), live).map(Revision::givenRoles);
        return given.invoke(already -> wanted.forEach(
                        (place, roles) -> require(caller, place, roles, already.getOrDefault(place, Set.of()))))
                .replaceWithVoid();
    }

    private static void require(Caller caller, String place, Set<String> roles, Set<String> already) {
        for (String role : new TreeSet<>(roles)) {
            if (!caller.mayGive(role) && !already.contains(role)) {
                throw new ProblemException(
                        403,
                        "forbidden",
                        place + " would give tasks the role " + role
                                + ". Only an owner, or somebody with that role, may do that.");
            }
        }
    }
}
