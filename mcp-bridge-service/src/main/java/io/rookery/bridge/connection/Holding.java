package io.rookery.bridge.connection;

import io.rookery.bridge.oauth.Authority;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.json.StorableText;
import java.util.List;
import java.util.UUID;

/** One user's place for one server of a project. {@code owner} is a principal. */
record Holding(UUID project, String owner, String server) {
    Holding {
        owner = StorableText.of(owner);
    }

    static Holding of(Authority authority, Caller caller) {
        return new Holding(authority.project(), caller.principal(), authority.server());
    }

    /** As the first three parameters of a statement. */
    io.vertx.mutiny.sqlclient.Tuple parameters() {
        return io.vertx.mutiny.sqlclient.Tuple.of(project, owner, server);
    }

    /** What is sealed for it opens in no other row. */
    String place(String purpose) {
        return Json.write(List.of(purpose, project, owner, server));
    }
}
