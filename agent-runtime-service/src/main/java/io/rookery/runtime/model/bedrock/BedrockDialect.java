package io.rookery.runtime.model.bedrock;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.projectfile.spec.GenerationSpec;
import io.rookery.runtime.model.anthropic.ClaudeThinking;
import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.model.dialect.Dialect;
import io.rookery.runtime.model.dialect.HistoryRules;
import io.rookery.runtime.model.dialect.Outgoing;
import io.rookery.runtime.model.dialect.ReplyDraft;
import io.rookery.runtime.model.dialect.ReplyReader;
import io.rookery.runtime.model.dialect.RequestDraft;
import io.rookery.runtime.model.dialect.Thinking;
import io.rookery.runtime.model.http.WireRequest.Framing;
import io.rookery.runtime.model.schema.ClosedSchema;
import io.rookery.runtime.model.schema.SchemaSubset;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Bedrock's {@code ConverseStream}. */
public final class BedrockDialect implements Dialect {

    private static final String INFERENCE = "inferenceConfig";
    private static final String OUTPUT = "outputConfig";

    /** What Converse passes on to the model in its maker's own terms. */
    private static final String MAKERS_FIELDS = "additionalModelRequestFields";

    private static final HistoryRules RULES = new HistoryRules(Pattern.compile("[a-zA-Z0-9_.:-]{1,64}"), false);
    private static final HistoryRules CLAUDES_RULES = new HistoryRules(Pattern.compile("[a-zA-Z0-9_-]{1,64}"), false);

    @Override
    public RequestDraft write(Outgoing outgoing) {
        ObjectNode body = Json.object();
        if (!outgoing.instruction().isBlank()) {
            body.putArray("system").addObject().put("text", outgoing.instruction());
        }
        body.set("messages", ConverseTurns.of(outgoing));
        outgoing.tools()
                .forEach(tool -> body.withObjectProperty("toolConfig")
                        .withArrayProperty("tools")
                        .addObject()
                        .putObject("toolSpec")
                        .put("name", tool.name())
                        .put("description", tool.description())
                        .putObject("inputSchema")
                        .set("json", tool.parameters()));
        setGeneration(body, outgoing.generation(), Family.of(outgoing.endpoint()));
        String model = RequestDraft.segment(outgoing.endpoint().model());
        return new RequestDraft(outgoing.baseUrl() + "/model/" + model + "/converse-stream", Map.of(), body);
    }

    @Override
    public void setThinking(ObjectNode body, Outgoing outgoing, Thinking thinking) {
        switch (Family.of(outgoing.endpoint())) {
            case CLAUDE -> setClaudesThinking(body, ClaudeThinking.of(outgoing, thinking));
            case NOVA_2 -> {
                ObjectNode reasoning = body.withObjectProperty(MAKERS_FIELDS).putObject("reasoningConfig");
                reasoning.put("type", thinking.isOff() ? "disabled" : "enabled");
                if (!thinking.isOff()) {
                    reasoning.put("maxReasoningEffort", thinking.level());
                }
            }
            case GPT_OSS -> body.withObjectProperty(MAKERS_FIELDS).put("reasoning_effort", thinking.level());
            case NOVA, LLAMA, MISTRAL, OTHER -> {
                // Converse has no setting that all models share.
            }
        }
    }

    @Override
    public void setOutputSchema(ObjectNode body, Outgoing outgoing, ObjectNode schema) {
        if (outgoing.tools().isEmpty() || Family.of(outgoing.endpoint()) == Family.CLAUDE) {
            ClosedSchema.of(schema)
                    .ifPresent(closed -> body.withObjectProperty(OUTPUT)
                            .putObject("textFormat")
                            .put("type", "json_schema")
                            .putObject("structure")
                            .putObject("jsonSchema")
                            .put("name", "answer")
                            .put("schema", Json.write(closed.schema())));
        }
    }

    @Override
    public ReplyReader reader(ReplyDraft draft) {
        return new BedrockReader(draft);
    }

    @Override
    public HistoryRules historyRules(Endpoint endpoint) {
        return Family.of(endpoint) == Family.CLAUDE ? CLAUDES_RULES : RULES;
    }

    @Override
    public SchemaSubset toolSchemas(Endpoint endpoint) {
        return Family.of(endpoint) == Family.CLAUDE ? SchemaSubset.PLAIN_NAMES : SchemaSubset.PORTABLE;
    }

    @Override
    public Framing framing() {
        return Framing.AWS_EVENT_STREAM;
    }

    private static void setGeneration(ObjectNode body, GenerationSpec generation, Family family) {
        ObjectNode inference = body.putObject(INFERENCE)
                .put("maxTokens", generation.maxOutputTokens())
                .put("temperature", generation.temperature())
                .put("topP", generation.topP())
                .removeNulls();
        generation
                .stop()
                .forEach(text -> inference.withArrayProperty("stopSequences").add(text));
        if (generation.topK() != null && family == Family.CLAUDE) {
            body.putObject(MAKERS_FIELDS).put("top_k", generation.topK());
        } else if (generation.topK() != null && family.isNova()) {
            body.putObject(MAKERS_FIELDS).putObject(INFERENCE).put("topK", generation.topK());
        }
    }

    private static void setClaudesThinking(ObjectNode body, ClaudeThinking claude) {
        ObjectNode fields = body.withObjectProperty(MAKERS_FIELDS);
        fields.set("thinking", claude.setting());
        if (claude.effort() != null) {
            body.withObjectProperty(OUTPUT).put("effort", claude.effort());
        }
        if (claude.outputLimit() != null) {
            body.withObjectProperty(INFERENCE)
                    .put("maxTokens", claude.outputLimit())
                    .remove(List.of("temperature", "topP"));
            fields.remove("top_k");
        }
    }
}
