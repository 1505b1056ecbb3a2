package io.rookery.gateway.agui;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.gateway.dialect.Notices;
import java.time.Instant;

/** A request to the user. {@code metadata} is the request as the runs API shows it, with a tool's exact arguments. */
record Interrupt(
        String id, String reason, String message, JsonNode responseSchema, Instant expiresAt, PersonRequest metadata) {
    private static final JsonNode WORDS = Json.read("""
            {"type": "object", "required": ["text"], "properties": {"text": {"type": "string"}}}""", JsonNode.class);
    private static final JsonNode VERDICT = Json.read("""
            {"type": "object", "required": ["approved"], "properties":
             {"approved": {"type": "boolean"}, "text": {"type": "string"}, "editedArgs": {"type": "object"}}}""", JsonNode.class);

    static Interrupt of(InterruptId id, PersonRequest request) {
        boolean wantsText = request.kind().wantsText();
        return new Interrupt(
                id.text(),
                wantsText ? "input_required" : "confirmation",
                Notices.of(request),
                wantsText ? WORDS : VERDICT,
                request.expiresAt(),
                request);
    }
}
