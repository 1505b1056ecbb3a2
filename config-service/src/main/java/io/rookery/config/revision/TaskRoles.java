package io.rookery.config.revision;

import io.rookery.config.member.FileAccess;
import io.rookery.config.project.Project;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;

/** Whoever may write a project's task topic acts with the roles of its {@code kafka} section, so naming one gives it. */
@Singleton
class TaskRoles {
    private final Revisions revisions;

    TaskRoles(Revisions revisions) {
        this.revisions = revisions;
    }

    /** Refuses a role that the caller does not hold, unless tasks have it already. */
    Uni<Void> admit(Caller caller, Project project, Set<String> roles) {
        List<String> beyond = roles.stream()
                .filter(role -> !FileAccess.mayGive(caller, role))
                .sorted()
                .toList();
        if (beyond.isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        Integer live = project.live();
        Uni<Set<String>> given = live == null
                ? Uni.createFrom().item(Set.of())
                : revisions.numbered(project.id(), live).map(Revision::taskRoleSet);
        return given.invoke(already -> requireAmong(already, beyond)).replaceWithVoid();
    }

    private static void requireAmong(Set<String> already, List<String> roles) {
        for (String role : roles) {
            if (!already.contains(role)) {
                throw new ProblemException(
                        403,
                        "forbidden",
                        "kafka.roles would give tasks the role " + role
                                + ". Only an owner, or somebody with that role, may do that.");
            }
        }
    }
}
