package io.rookery.bridge.call;

import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.ToolCallRequest;
import java.util.List;
import java.util.UUID;

/** A call as one user asked for it under one key. */
record Call(UUID key, Caller caller, ToolCallRequest request) {
    UUID project() {
        return request.revision().project();
    }

    /** Who calls which tool. The arguments are left out: an asker that rebuilds them may spell them differently. */
    String subject() {
        return Digests.sha256Hex(Json.write(List.of(project(), caller.principal(), request.server(), request.tool())));
    }
}
