package io.rookery.runtime.run;

import io.rookery.contracts.identity.Caller;
import java.util.List;
import java.util.UUID;

/**
 * Whose sessions a caller may see: their own and, for an editor, those that tasks began, which belong to the project
 * and to no person. Every query for a caller is limited by the project and these owners.
 */
public record Viewer(Caller caller, UUID project, List<String> owners) {
    static Viewer of(Caller caller, UUID project) {

        return new Viewer(
                caller,
                project,
                caller.isEditor() ? List.of(caller.principal(), Caller.TASKS) : List.of(caller.principal()));
    }

    /** For a caller whose right to what this owner has was checked. */
    public Viewer lookingAt(String owner) {
        return new Viewer(caller, project, List.of(owner));
    }

    /** The argument for {@code owner = any(?)}. */
    public Object ownerArray() {
        return owners.toArray(String[]::new);
    }
}
