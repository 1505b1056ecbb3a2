package io.rookery.runtime.model.vertex;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.runtime.model.dialect.Outgoing;
import io.rookery.runtime.model.dialect.RequestDraft;
import io.rookery.runtime.model.gemini.GeminiDialect;

/** Gemini as Vertex AI serves it. */
public final class GeminiOnVertex extends GeminiDialect {

    @Override
    public RequestDraft write(Outgoing outgoing) {
        RequestDraft request = super.write(outgoing);
        // Vertex AI refuses the ids of calls, even those that it gave.
        for (JsonNode turn : request.body().path("contents")) {
            for (JsonNode part : turn.path("parts")) {
                if (part.path(part.has("functionCall") ? "functionCall" : "functionResponse")
                        instanceof ObjectNode call) {
                    call.remove("id");
                }
            }
        }
        return request.to(VertexAddress.of(outgoing, "google") + ":streamGenerateContent?alt=sse");
    }
}
