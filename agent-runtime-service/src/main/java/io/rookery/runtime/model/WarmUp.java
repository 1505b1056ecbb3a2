package io.rookery.runtime.model;

import io.rookery.contracts.json.Json;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.projectfile.spec.Protocol;
import io.rookery.projectfile.spec.ProviderLimits;
import io.rookery.projectfile.spec.ProviderSpec;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.core.message.ToolCall;
import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.model.dialect.Extras;
import io.rookery.runtime.model.dialect.RequestWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Writes a request in each protocol and sends none. The first takes up to a second, too long for an event loop. */
final class WarmUp {
    private WarmUp() {}

    static void run() {
        ProjectSpec spec = Json.read("{\"agents\": {\"agent\": {}}}", ProjectSpec.class);
        List<Message> messages = List.of(
                new Message.User("text"),
                new Message.Assistant("agent", "text", List.of(new ToolCall("id", "tool", Json.object())), null),
                new Message.ToolResult("id", "tool", "text", false));
        List<ToolOffer> tools = List.of(new ToolOffer("tool", "text", Json.object()));
        ModelRequest request =
                new ModelRequest(new UUID(0, 0), spec, "agent", "text", messages, tools, null, null, null);
        for (Protocol protocol : Protocol.values()) {
            ProviderSpec server = new ProviderSpec(
                    protocol,
                    "http://model.invalid",
                    "region",
                    "project",
                    null,
                    null,
                    null,
                    Map.of(),
                    1,
                    0,
                    true,
                    Map.of(),
                    ProviderLimits.NONE);
            Endpoint endpoint = new Endpoint("provider", "model", server, Set.of(), false);
            RequestWriter.write(request, Extras.of(request), endpoint, Dialects.of(endpoint));
        }
    }
}
