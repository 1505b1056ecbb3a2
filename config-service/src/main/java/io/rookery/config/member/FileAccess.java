package io.rookery.config.member;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.projectfile.spec.AccessSpec;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Keeps the live revision's {@code access} among the members. The caller holds the project's lock. */
@Singleton
public class FileAccess {
    private static final String OF_FILE = "projectId = ?1 and fromFile = true";

    private final Members members;

    FileAccess(Members members) {
        this.members = members;
    }

    /**
     * Refuses a caller who would give or take a role that they do not hold. That goes for a draft too, which an owner
     * might release without reading it.
     */
    public Uni<Void> admit(Caller caller, UUID project, AccessSpec access, boolean goesLive) {
        return members.list(OF_FILE, project).chain(rows -> {
            Map<String, Set<String>> live = new HashMap<>();
            rows.forEach(row -> live.put(row.groupName, row.roleSet()));
            requireHeld(caller, live, access.groups());
            requireHeld(caller, access.groups(), live);
            return goesLive && !live.equals(access.groups())
                    ? replace(project, access)
                    : Uni.createFrom().voidItem();
        });
    }

    private Uni<Void> replace(UUID project, AccessSpec access) {
        List<Member> rows = access.groups().entrySet().stream()
                .map(group -> new Member(project, null, group.getKey(), true, group.getValue()))
                .toList();
        return members.delete(OF_FILE, project)
                .chain(members::getSession)
                .chain(session -> session.persistAll(rows.toArray()));
    }

    private static void requireHeld(Caller caller, Map<String, Set<String>> base, Map<String, Set<String>> other) {
        other.forEach((group, roles) -> {
            for (String role : roles) {
                if (!caller.mayGive(role) && !base.getOrDefault(group, Set.of()).contains(role)) {
                    throw new ProblemException(
                            403,
                            "forbidden",
                            "access would change whether the group " + group + " has the role " + role
                                    + ". Only an owner, or somebody with that role, may do that.");
                }
            }
        });
    }
}
