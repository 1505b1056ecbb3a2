package io.rookery.gateway.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.EarlierMessage;
import io.rookery.contracts.run.RunRequest;
import io.rookery.projectfile.spec.AgentSpec;
import io.rookery.projectfile.spec.Door;
import io.rookery.projectfile.spec.ProjectSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An agent as one caller reaches it through a door. */
public record ExposedAgent(ProjectHead project, Caller caller, String name, ProjectSpec team) {

    public AgentSpec spec() {
        return team.agent(name);
    }

    /** Begins a session, or continues the one with this id. */
    public RunRequest inSession(JsonNode input, @Nullable String session) {
        return new RunRequest(input, name, session, null, null, null, List.of(), null, null);
    }

    /** For a session that is this agent's alone. The entry agent goes unnamed, so that one to which it hands over keeps it. */
    public RunRequest inNamedSession(JsonNode input, String sessionKey) {
        String addressee = name.equals(team.entryAgent()) ? null : name;
        return new RunRequest(input, addressee, null, sessionKey, null, null, List.of(), null, null);
    }

    public RunRequest after(List<EarlierMessage> history, JsonNode input) {
        return new RunRequest(input, name, null, null, null, null, history, null, null);
    }

    /** Makes a key of the client's own id, which may have any length, and means nothing at another door or agent. */
    public String keyOf(Door door, String... ids) {
        return door.label() + ":" + Digests.sha256Hex(name + Json.write(ids));
    }
}
