package io.rookery.runtime.people;

import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.runtime.run.Viewer;
import io.vertx.mutiny.sqlclient.Row;
import java.util.UUID;

/**
 * A row of the table of waits that asks a person.
 *
 * @param open whether it can still be answered
 */
record RequestRow(
        PersonRequest request,
        long position,
        UUID session,
        UUID root,
        int revision,
        String owner,
        boolean signedIn,
        boolean open) {
    static final String SELECT = """
            select request::text, w.position, w.session, w.root, revision, w.owner, signed_in, open and until > now() as open
            from waits w join runs on runs.id = w.run where request is not null and w.project = ?
            """;

    static RequestRow of(Row row) {
        return new RequestRow(
                Json.read(row.getString("request"), PersonRequest.class),
                row.getLong("position"),
                row.getUUID("session"),
                row.getUUID("root"),
                row.getInteger("revision"),
                row.getString("owner"),
                row.getBoolean("signed_in"),
                row.getBoolean("open"));
    }

    boolean belongsTo(Viewer viewer) {
        return viewer.owners().contains(owner);
    }

    /** Such a run may use its user's own accounts, and an owner can make a key in anybody's name. */
    boolean needsSignInOf(Viewer viewer) {
        return signedIn && request.by().isEmpty() && !viewer.caller().signedIn();
    }

    /** Nobody approves in a role what they have asked for themselves. */
    boolean canBeAnsweredBy(Viewer viewer) {
        Caller caller = viewer.caller();
        return request.by().isEmpty()
                ? belongsTo(viewer)
                : !caller.principal().equals(owner) && request.by().stream().anyMatch(caller.roles()::contains);
    }
}
