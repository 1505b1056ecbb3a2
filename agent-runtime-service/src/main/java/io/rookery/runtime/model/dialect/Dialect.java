package io.rookery.runtime.model.dialect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.projectfile.provider.Quirk;
import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.model.http.WireRequest.Framing;
import io.rookery.runtime.model.schema.SchemaSubset;
import java.util.Map;

/** One protocol: how a request is written, and how the reply's stream is read. */
public interface Dialect {

    /** The request with its generation settings, and without credentials. */
    RequestDraft write(Outgoing outgoing);

    void setThinking(ObjectNode body, Outgoing outgoing, Thinking thinking);

    /** Asks for an answer that fits the schema, unless the protocol cannot say it or that would block tool calls. */
    void setOutputSchema(ObjectNode body, Outgoing outgoing, ObjectNode schema);

    ReplyReader reader(ReplyDraft draft);

    HistoryRules historyRules(Endpoint endpoint);

    SchemaSubset toolSchemas(Endpoint endpoint);

    default Map<String, String> keyHeader(Endpoint endpoint, String key) {
        return endpoint.has(Quirk.API_KEY_HEADER) ? Map.of("api-key", key) : Map.of("authorization", "Bearer " + key);
    }

    default Framing framing() {
        return Framing.SERVER_SENT_EVENTS;
    }
}
