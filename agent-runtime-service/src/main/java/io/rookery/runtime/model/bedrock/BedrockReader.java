package io.rookery.runtime.model.bedrock;

import static io.rookery.runtime.model.dialect.ReplyReader.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.model.dialect.Layout;
import io.rookery.runtime.model.dialect.ReplyDraft;
import io.rookery.runtime.model.dialect.ReplyReader;
import io.rookery.runtime.model.dialect.Stop;
import io.rookery.runtime.model.dialect.Tokens;
import io.rookery.runtime.model.failure.AttemptFailure;
import io.rookery.runtime.model.failure.FailureCode;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the events of {@code ConverseStream}, whose usage follows the stop. The opaque data is a {@link Layout}. */
final class BedrockReader extends ReplyReader {

    /** Counted against the reply's limit, so that empty blocks cannot fill the memory. */
    private static final int COST_OF_A_BLOCK = 32;

    private final Map<Integer, Block> blocks = new LinkedHashMap<>();
    private String eventName = "";

    /** Only a call's block is announced. The others begin with their first delta. */
    private static final class Block {
        private final StringBuilder thought = new StringBuilder();
        private final StringBuilder signature = new StringBuilder();
        private final ByteArrayOutputStream redacted = new ByteArrayOutputStream();
        private ReplyDraft.@Nullable Call call;
        private int length;
    }

    BedrockReader(ReplyDraft draft) {
        super(draft);
    }

    @Override
    public boolean event(String name, String data) {
        eventName = name;
        return super.event(name, data);
    }

    @Override
    protected boolean read(JsonNode event) {
        switch (eventName) {
            case "contentBlockStart" ->
                addToCall(blockOf(event), event.path("start").path("toolUse"));
            case "contentBlockDelta" -> extend(blockOf(event), event.path("delta"));
            case "messageStop" -> draft.stop(stopOf(text(event, "stopReason")), text(event, "stopReason"));
            case "metadata" -> {
                readUsage(event.path("usage"));
                return draft.hasStopped();
            }
            default -> {
                // The start of the message, the ends of blocks, and kinds of event that are newer than this reader.
            }
        }
        return false;
    }

    @Override
    protected ObjectNode opaqueData() {
        List<JsonNode> layout = new ArrayList<>();
        for (Block block : blocks.values()) {
            // Reasoning without a signature is not kept: the models that write it do without it, and some refuse it.
            if (block.redacted.size() > 0) {
                layout.add(reasoning(Json.object()
                        .put("redactedContent", Base64.getEncoder().encodeToString(block.redacted.toByteArray()))));
            } else if (!block.signature.isEmpty()) {
                ObjectNode signed = Json.object()
                        .put("text", block.thought.toString())
                        .put("signature", block.signature.toString());
                layout.add(reasoning(Json.object().set("reasoningText", signed)));
            }
            if (block.length > 0) {
                layout.add(Layout.placeOfText(block.length));
            }
            if (block.call != null) {
                layout.add(Layout.placeOfCall());
            }
        }
        return layout.stream().allMatch(Layout::isPlace) ? Json.object() : Layout.asOpaqueData(layout);
    }

    private Block blockOf(JsonNode event) {
        return blocks.computeIfAbsent(event.path("contentBlockIndex").asInt(), index -> {
            draft.count(COST_OF_A_BLOCK);
            return new Block();
        });
    }

    private void extend(Block block, JsonNode delta) {
        block.length += text(delta, "text").length();
        draft.addText(text(delta, "text"));
        addToCall(block, delta.path("toolUse"));

        JsonNode reasoning = delta.path("reasoningContent");
        String redacted = text(reasoning, "redactedContent");
        draft.count(
                text(reasoning, "text").length() + text(reasoning, "signature").length() + redacted.length());
        block.thought.append(text(reasoning, "text"));
        block.signature.append(text(reasoning, "signature"));
        try {
            // Each piece is encoded by itself, so their texts cannot be joined.
            block.redacted.writeBytes(Base64.getDecoder().decode(redacted));
        } catch (IllegalArgumentException notBase64) {
            throw AttemptFailure.passing(FailureCode.MODEL_ERROR, "The reply's redacted reasoning is damaged.");
        }
    }

    private void addToCall(Block block, JsonNode fragment) {
        if (fragment.isObject()) {
            if (block.call == null) {
                block.call = draft.openCall();
            }
            block.call.add(text(fragment, "toolUseId"), text(fragment, "name"), arguments(fragment.path("input")));
        }
    }

    private void readUsage(JsonNode usage) {
        if (usage.has("inputTokens")) {
            draft.setTokens(new Tokens(
                    usage.path("inputTokens").asLong(),
                    usage.path("cacheReadInputTokens").asLong(),
                    usage.path("cacheWriteInputTokens").asLong(),
                    usage.path("outputTokens").asLong(),
                    0));
        }
    }

    private static JsonNode reasoning(JsonNode content) {
        return Json.object().set("reasoningContent", content);
    }

    private static Stop stopOf(String reason) {
        return switch (reason) {
            case "max_tokens", "model_context_window_exceeded" -> Stop.TOKEN_LIMIT;
            case "guardrail_intervened", "content_filtered", "refusal" -> Stop.FILTERED;
            case "malformed_model_output", "malformed_tool_use" -> Stop.FAULT;
            default -> Stop.FINISHED;
        };
    }
}
