package io.rookery.runtime.model.responses;

import static io.rookery.runtime.model.dialect.ReplyReader.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.model.dialect.Layout;
import io.rookery.runtime.model.dialect.ReplyDraft;
import io.rookery.runtime.model.dialect.ReplyReader;
import io.rookery.runtime.model.dialect.Stop;
import io.rookery.runtime.model.dialect.Tokens;
import io.rookery.runtime.model.failure.ProviderErrors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the events of a response. The opaque data is a {@link Layout} of its items. */
final class ResponsesReader extends ReplyReader {

    static final String ENCRYPTED = "encrypted_content";

    private final Map<String, Item> items = new LinkedHashMap<>();

    /** An item of the output, as far as it has come. */
    private final class Item {

        private ReplyDraft.@Nullable Call call;
        private int length;
        private @Nullable ObjectNode kept;

        ReplyDraft.Call call() {
            if (call == null) {
                call = draft.openCall();
            }
            return call;
        }

        void addText(String text) {
            length += text.length();
            draft.addText(text);
        }
    }

    ResponsesReader(ReplyDraft draft) {
        super(draft);
    }

    @Override
    protected boolean read(JsonNode event) {
        JsonNode written = event.path("item");
        switch (text(event, "type")) {
            case "response.output_item.added" -> begin(itemOf(event), written);
            case "response.output_text.delta", "response.refusal.delta" ->
                itemOf(event).addText(text(event, "delta"));
            case "response.function_call_arguments.delta" ->
                itemOf(event).call().add("", "", text(event, "delta"));
            case "response.output_item.done" -> finish(itemOf(event), written);
            case "response.completed", "response.incomplete", "response.failed" -> end(event.path("response"));
            case "error" -> throw ProviderErrors.ofEvent(event);
            default -> {
                // Other events repeat what these say. A server that does not stream sends the response alone.
                if (text(event, "object").equals("response")) {
                    end(event);
                }
            }
        }
        return draft.hasStopped();
    }

    @Override
    protected ObjectNode opaqueData() {
        List<ObjectNode> layout = items.values().stream()
                .flatMap(item -> Stream.ofNullable(item.kept))
                .toList();
        boolean matters = layout.stream().anyMatch(block -> !Layout.isPlace(block) || block.has("phase"));
        return matters ? Layout.asOpaqueData(layout) : Json.object();
    }

    /** Some servers leave out the index, and others give an item a new id in each event. */
    private Item itemOf(JsonNode event) {
        String id = event.has("item") ? text(event.path("item"), "id") : text(event, "item_id");
        return itemAt(
                event.hasNonNull("output_index") ? event.path("output_index").asText() : id);
    }

    private Item itemAt(String key) {
        return items.computeIfAbsent(key, ignored -> {
            draft.count(key.length());
            return new Item();
        });
    }

    private void begin(Item item, JsonNode written) {
        if (text(written, "type").equals("function_call")) {
            item.call().add(text(written, "call_id"), text(written, "name"), "");
        }
    }

    /** The whole item also supplies what was not streamed. */
    private void finish(Item item, JsonNode written) {
        begin(item, written);
        switch (text(written, "type")) {
            case "message" -> {
                if (item.length == 0) {
                    written.path("content").forEach(part -> item.addText(text(part, "text") + text(part, "refusal")));
                }
                keep(item, Layout.placeOfText(item.length), written, "id", "phase");
            }
            case "function_call" -> {
                if (!item.call().hasArguments()) {
                    item.call().add("", "", arguments(written.path("arguments")));
                }
                keep(item, Layout.placeOfCall(), written, "id");
            }
            case "reasoning" -> keepReasoning(item, written);
            default -> {
                // Other items come of server-side tools, which are never offered.
            }
        }
    }

    /** An item with neither form could be found only by its id, in a store that is not used. */
    private void keepReasoning(Item item, JsonNode written) {
        boolean encrypted = !text(written, ENCRYPTED).isEmpty();
        if (encrypted || !written.path("content").isEmpty()) {
            ObjectNode reasoning = Json.object().put("type", "reasoning");
            reasoning.putArray("summary");
            keep(item, reasoning, written, "id", "summary", encrypted ? ENCRYPTED : "content");
        }
    }

    private void keep(Item item, ObjectNode kept, JsonNode written, String... fields) {
        Stream.of(fields).filter(written::hasNonNull).forEach(field -> kept.set(field, written.get(field)));
        draft.count(kept.toString().length());
        item.kept = kept;
    }

    private void end(JsonNode response) {
        readUsage(response.path("usage"));
        if (ProviderErrors.isError(response)) {
            throw ProviderErrors.ofEvent(response);
        }
        if (items.isEmpty()) {
            response.path("output").forEach(written -> finish(itemAt(String.valueOf(items.size())), written));
        }
        String status = text(response, "status");
        String reason = status.equals("incomplete") ? text(response.path("incomplete_details"), "reason") : "";
        Stop stop = switch (reason) {
            case "max_output_tokens" -> Stop.TOKEN_LIMIT;
            case "content_filter" -> Stop.FILTERED;
            default -> status.equals("completed") || status.isEmpty() ? Stop.FINISHED : Stop.FAULT;
        };
        draft.stop(stop, reason.isEmpty() ? status : reason);
    }

    private void readUsage(JsonNode usage) {
        if (usage.has("input_tokens")) {
            long cached =
                    usage.path("input_tokens_details").path("cached_tokens").asLong();
            long written = usage.path("input_tokens_details")
                    .path("cache_write_tokens")
                    .asLong();
            draft.setTokens(new Tokens(
                    usage.path("input_tokens").asLong() - cached - written,
                    cached,
                    written,
                    usage.path("output_tokens").asLong(),
                    usage.path("output_tokens_details").path("reasoning_tokens").asLong()));
        }
    }
}
