package io.rookery.runtime.model.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.core.message.Message;
import io.rookery.runtime.core.message.ToolCall;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The order of a reply's blocks, for protocols that want reasoning back where it stood. Reasoning is kept as it came. Text
 * and calls, which the message holds already, are kept only as places, on which a reader may note more.
 */
public final class Layout {

    private static final String BLOCKS = "blocks";
    private static final String TEXT = "text";
    private static final String CALL = "tool_use";
    private static final String LENGTH = "length";

    private Layout() {}

    public static ObjectNode placeOfText(int length) {
        return Json.object().put("type", TEXT).put(LENGTH, length);
    }

    public static ObjectNode placeOfCall() {
        return Json.object().put("type", CALL);
    }

    public static boolean isPlace(JsonNode block) {
        return is(TEXT, block) || is(CALL, block);
    }

    public static ObjectNode asOpaqueData(List<? extends JsonNode> blocks) {
        ObjectNode opaque = Json.object();
        opaque.putArray(BLOCKS).addAll(blocks);
        return opaque;
    }

    public static List<JsonNode> of(Message.Assistant message) {
        return Outgoing.opaqueData(message).path(BLOCKS).valueStream().toList();
    }

    /**
     * The message's blocks in order. Each writer is also given the place. What the layout has no place for gets a bare one:
     * the text may have been changed since, or have come from another model.
     */
    public static List<JsonNode> restore(
            Message.Assistant message,
            List<JsonNode> layout,
            BiFunction<String, JsonNode, JsonNode> writeText,
            BiFunction<ToolCall, JsonNode, JsonNode> writeCall) {
        List<JsonNode> blocks = new ArrayList<>();
        Iterator<ToolCall> calls = message.calls().iterator();
        List<JsonNode> places = withPlaceOfText(layout);
        long textsLeft = places.stream().filter(place -> is(TEXT, place)).count();
        String rest = message.text();
        for (JsonNode place : places) {
            if (is(TEXT, place)) {
                textsLeft--;
                String text = textsLeft == 0
                        ? rest
                        : rest.substring(0, Math.min(place.path(LENGTH).asInt(), rest.length()));
                rest = rest.substring(text.length());
                if (!text.isBlank()) {
                    blocks.add(writeText.apply(text, place));
                }
            } else if (!is(CALL, place)) {
                blocks.add(place);
            } else if (calls.hasNext()) {
                blocks.add(writeCall.apply(calls.next(), place));
            }
        }
        calls.forEachRemaining(call -> blocks.add(writeCall.apply(call, placeOfCall())));
        return blocks;
    }

    /** Text that has no place goes before the first call, since some servers refuse it between a call and its result. */
    private static List<JsonNode> withPlaceOfText(List<JsonNode> layout) {
        if (layout.stream().anyMatch(block -> is(TEXT, block))) {
            return layout;
        }
        List<JsonNode> places = new ArrayList<>(layout);
        places.add((int) layout.stream().takeWhile(block -> !is(CALL, block)).count(), placeOfText(0));
        return places;
    }

    private static boolean is(String type, JsonNode block) {
        return block.path("type").asText().equals(type);
    }
}
