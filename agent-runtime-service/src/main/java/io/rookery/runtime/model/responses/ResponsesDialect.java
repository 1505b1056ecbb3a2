package io.rookery.runtime.model.responses;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.projectfile.spec.GenerationSpec;
import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.model.dialect.Dialect;
import io.rookery.runtime.model.dialect.HistoryRules;
import io.rookery.runtime.model.dialect.Outgoing;
import io.rookery.runtime.model.dialect.ReplyDraft;
import io.rookery.runtime.model.dialect.ReplyReader;
import io.rookery.runtime.model.dialect.RequestDraft;
import io.rookery.runtime.model.dialect.Thinking;
import io.rookery.runtime.model.openai.OpenAiTerms;
import io.rookery.runtime.model.schema.SchemaSubset;
import java.util.Map;
import java.util.regex.Pattern;

/** OpenAI's Responses. The server is told to store nothing, so each request holds the whole conversation. */
public final class ResponsesDialect implements Dialect {

    private static final HistoryRules RULES = new HistoryRules(Pattern.compile(".{1,64}"), true);

    @Override
    public RequestDraft write(Outgoing outgoing) {
        ObjectNode body = Json.object()
                .put("model", outgoing.endpoint().model())
                .put("stream", true)
                .put("store", false);
        if (outgoing.encryptedReasoning() && OpenAiTerms.mayReason(outgoing.endpoint())) {
            body.putArray("include").add("reasoning.encrypted_content");
        }
        if (!outgoing.instruction().isBlank()) {
            body.put("instructions", outgoing.instruction());
        }
        ArrayNode input = body.putArray("input");
        outgoing.messages().forEach(message -> input.addAll(InputItems.of(message, outgoing)));
        // Left to the server, a function is strict, and the model then fills in every optional argument.
        outgoing.tools()
                .forEach(tool -> body.withArrayProperty("tools")
                        .addObject()
                        .put("type", "function")
                        .put("name", tool.name())
                        .put("description", tool.description())
                        .put("strict", false)
                        .set("parameters", tool.parameters()));
        GenerationSpec generation = outgoing.generation();
        body.put("temperature", generation.temperature())
                .put("top_p", generation.topP())
                .put("max_output_tokens", generation.maxOutputTokens())
                .removeNulls();
        return new RequestDraft(outgoing.baseUrl() + "/responses", Map.of(), body);
    }

    @Override
    public void setThinking(ObjectNode body, Outgoing outgoing, Thinking thinking) {
        if (OpenAiTerms.mayReason(outgoing.endpoint())) {
            body.putObject("reasoning").put("effort", OpenAiTerms.effort(thinking));
        }
    }

    @Override
    public void setOutputSchema(ObjectNode body, Outgoing outgoing, ObjectNode schema) {
        OpenAiTerms.answerFormat(outgoing, schema)
                .ifPresent(format -> body.putObject("text").set("format", format.put("type", "json_schema")));
    }

    @Override
    public ReplyReader reader(ReplyDraft draft) {
        return new ResponsesReader(draft);
    }

    @Override
    public HistoryRules historyRules(Endpoint endpoint) {
        return RULES;
    }

    @Override
    public SchemaSubset toolSchemas(Endpoint endpoint) {
        return OpenAiTerms.toolSchemas(endpoint);
    }
}
