package io.rookery.runtime.model.anthropic;

import static io.rookery.runtime.model.dialect.ReplyReader.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.model.dialect.Layout;
import io.rookery.runtime.model.dialect.ReplyDraft;
import io.rookery.runtime.model.dialect.ReplyReader;
import io.rookery.runtime.model.dialect.Stop;
import io.rookery.runtime.model.dialect.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the events of Anthropic's Messages. The opaque data is a {@link Layout}. */
final class AnthropicReader extends ReplyReader {

    private static final Set<String> SIGNED = Set.of("thinking", "redacted_thinking");

    private final Map<Integer, Block> blocks = new LinkedHashMap<>();
    private final ObjectNode usage = Json.object();

    private Stop stop = Stop.FINISHED;
    private String stopReason = "";

    private record Block(
            String type, JsonNode start, StringBuilder text, StringBuilder signature, ReplyDraft.@Nullable Call call) {}

    AnthropicReader(ReplyDraft draft) {
        super(draft);
    }

    @Override
    protected boolean read(JsonNode event) {
        int index = event.path("index").asInt();
        switch (text(event, "type")) {
            case "message_start" -> readUsage(event.path("message").path("usage"));
            case "content_block_start" -> open(index, event.path("content_block"));
            case "content_block_delta" -> extend(blocks.get(index), event.path("delta"));
            case "message_delta" -> {
                readUsage(event.path("usage"));
                readStop(text(event.path("delta"), "stop_reason"));
            }
            case "message_stop" -> {
                blocks.values().forEach(AnthropicReader::close);
                draft.stop(stop, stopReason);
                return true;
            }
            default -> {
                // Pings, the ends of blocks, and kinds of event that are newer than this reader.
            }
        }
        return false;
    }

    @Override
    protected ObjectNode opaqueData() {
        if (blocks.values().stream().noneMatch(block -> SIGNED.contains(block.type()))) {
            return Json.object();
        }
        List<JsonNode> layout = new ArrayList<>();
        for (Block block : blocks.values()) {
            switch (block.type()) {
                case "text" -> layout.add(Layout.placeOfText(block.text().length()));
                case "tool_use" -> layout.add(Layout.placeOfCall());
                case "thinking" ->
                    layout.add(Json.object()
                            .put("type", "thinking")
                            .put("thinking", block.text().toString())
                            .put("signature", block.signature().toString()));
                case "redacted_thinking" -> layout.add(block.start());
                default -> {
                    // Other blocks come of server-side tools, which are never offered.
                }
            }
        }
        return Layout.asOpaqueData(layout);
    }

    private void open(int index, JsonNode start) {
        String type = text(start, "type");
        draft.count(start.toString().length());
        ReplyDraft.Call call = type.equals("tool_use") ? draft.openCall() : null;
        if (call != null) {
            call.add(text(start, "id"), text(start, "name"), "");
        }
        Block block = new Block(type, start, new StringBuilder(), new StringBuilder(), call);
        blocks.put(index, block);
        extend(block, start);
    }

    private void extend(@Nullable Block block, JsonNode delta) {
        String answer = text(delta, "text");
        draft.addText(answer);
        if (block == null) {
            return;
        }
        String thought = text(delta, "thinking");
        String signature = text(delta, "signature");
        draft.count(thought.length() + signature.length());
        block.text().append(answer).append(thought);
        block.signature().append(signature);
        if (block.call() != null) {
            block.call().add("", "", text(delta, "partial_json"));
        }
    }

    /** A call whose arguments were not streamed has them in its first event. */
    private static void close(Block block) {
        if (block.call() != null && !block.call().hasArguments()) {
            block.call().add("", "", arguments(block.start().path("input")));
        }
    }

    private void readStop(String reason) {
        if (!reason.isEmpty()) {
            stopReason = reason;
            stop = switch (reason) {
                case "max_tokens", "model_context_window_exceeded" -> Stop.TOKEN_LIMIT;
                case "refusal" -> Stop.FILTERED;
                default -> Stop.FINISHED;
            };
        }
    }

    /** The first event has the input and the last the output, and either may repeat the other's counts. */
    private void readUsage(JsonNode reported) {
        for (String field :
                List.of("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens")) {
            if (reported.path(field).asLong() > 0) {
                usage.set(field, reported.get(field));
            }
        }
        draft.setTokens(new Tokens(
                usage.path("input_tokens").asLong(),
                usage.path("cache_read_input_tokens").asLong(),
                usage.path("cache_creation_input_tokens").asLong(),
                usage.path("output_tokens").asLong(),
                0));
    }
}
