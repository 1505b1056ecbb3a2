package io.rookery.runtime.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.projectfile.spec.Protocol;
import io.vertx.core.buffer.Buffer;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Writes what providers send. JSON is given with single quotes, and a backtick is a quote within a string. */
final class Wire {
    static final String DONE = "[DONE]";
    static final String STOP = finish("stop");

    private static final String AWS = "aws ";

    private Wire() {}

    static String quoted(String json) {
        return json.replace('\'', '"').replace("`", "\\\"");
    }

    static JsonNode json(String json) {
        return Json.read(quoted(json), JsonNode.class);
    }

    static String events(String... events) {
        return Stream.of(events).map(event -> "data: " + quoted(event) + "\n\n").collect(Collectors.joining());
    }

    static String lines(String... lines) {
        return quoted(String.join("\n", lines)) + "\n";
    }

    static String delta(String delta) {
        return "{'choices':[{'index':0,'delta':" + delta + ",'finish_reason':null}],'usage':null}";
    }

    static String content(String text) {
        return delta("{'content':'" + text + "'}");
    }

    static String fragments(String fragments) {
        return delta("{'tool_calls':[" + fragments + "]}");
    }

    static String finish(String reason) {
        return "{'choices':[{'index':0,'delta':{},'finish_reason':'" + reason + "'}]}";
    }

    static String anthropic(String... events) {
        return Stream.of(events)
                .map(event -> "event: " + json(event).path("type").asText() + "\n" + events(event))
                .collect(Collectors.joining());
    }

    static String block(int index, String block) {
        return "{'type':'content_block_start','index':" + index + ",'content_block':" + block + "}";
    }

    static String blockDelta(int index, String delta) {
        return "{'type':'content_block_delta','index':" + index + ",'delta':" + delta + "}";
    }

    static String anthropicEnd(String reason) {
        return anthropic(
                "{'type':'message_delta','delta':{'stop_reason':'" + reason + "'},'usage':{'output_tokens':9}}",
                "{'type':'message_stop'}");
    }

    static String parts(String parts) {
        return "{'candidates':[{'content':{'role':'model','parts':[" + parts + "]}}]}";
    }

    static String item(String stage, int index, String item) {
        return "{'type':'response.output_item." + stage + "','output_index':" + index + ",'item':" + item + "}";
    }

    static String itemDelta(String kind, int index, String delta) {
        return "{'type':'response." + kind + ".delta','output_index':" + index + ",'delta':'" + delta + "'}";
    }

    static String responseEnd(String status, String more) {
        return "{'type':'response." + status + "','response':{'status':'" + status + "'," + more + "}}";
    }

    /** Messages of an AWS event stream, each a type, a space and a payload. {@link #bytes} frames them. */
    static String aws(String... messages) {
        return lines(Stream.of(messages).map(message -> AWS + message).toArray(String[]::new));
    }

    static String converseDelta(int index, String delta) {
        return "contentBlockDelta {'contentBlockIndex':" + index + ",'delta':" + delta + ",'p':'abcd'}";
    }

    static Buffer bytes(String body) {
        if (!body.startsWith(AWS)) {
            return Buffer.buffer(body);
        }
        Buffer stream = Buffer.buffer();
        body.lines().map(line -> line.split(" ", 3)).forEach(parts -> stream.appendBuffer(frame(parts[1], parts[2])));
        return stream;
    }

    private static Buffer frame(String type, String json) {
        String kind = type.endsWith("Exception") ? "exception" : "event";
        // A time, to be passed over.
        Buffer headers = Buffer.buffer(new byte[] {1, 't', 8}).appendLong(0);
        Map.of(":message-type", kind, ":" + kind + "-type", type)
                .forEach((name, value) -> headers.appendByte((byte) name.length())
                        .appendString(name)
                        .appendByte((byte) 7)
                        .appendShort((short) value.length())
                        .appendString(value));
        Buffer payload = Buffer.buffer(json);
        Buffer prelude = Buffer.buffer()
                .appendInt(16 + headers.length() + payload.length())
                .appendInt(headers.length());
        return withChecksum(withChecksum(prelude).appendBuffer(headers).appendBuffer(payload));
    }

    static Buffer withChecksum(Buffer bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes.getBytes());
        return bytes.appendInt((int) checksum.getValue());
    }

    static String error(Protocol protocol, String message) {
        String error = "{'type':'error','error':{'message':'" + message + "'}}";
        return switch (protocol) {
            case OPENAI, ANTHROPIC, GEMINI, VERTEX -> events(error);
            case RESPONSES -> events("{'type':'error','code':'server_error','message':'" + message + "'}");
            case OLLAMA -> lines(error);
            case BEDROCK -> aws("internalServerException {'message':'" + message + "'}");
        };
    }

    /** A stream's beginning, with this text. */
    static String text(Protocol protocol, String text) {
        return switch (protocol) {
            case OPENAI -> events(content(text));
            case ANTHROPIC ->
                anthropic(
                        block(0, "{'type':'text','text':''}"),
                        blockDelta(0, "{'type':'text_delta','text':'" + text + "'}"));
            case RESPONSES -> events(itemDelta("output_text", 0, text));
            case BEDROCK -> aws(converseDelta(0, "{'text':'" + text + "'}"));
            case GEMINI, VERTEX -> events(parts("{'text':'" + text + "'}"));
            case OLLAMA -> lines("{'message':{'role':'assistant','content':'" + text + "'},'done':false}");
        };
    }

    static String end(Protocol protocol, boolean atTokenLimit) {
        return switch (protocol) {
            case OPENAI -> events(finish(atTokenLimit ? "length" : "stop"), DONE);
            case ANTHROPIC -> anthropicEnd(atTokenLimit ? "max_tokens" : "end_turn");
            case RESPONSES ->
                events(
                        atTokenLimit
                                ? responseEnd("incomplete", "'incomplete_details':{'reason':'max_output_tokens'}")
                                : responseEnd("completed", "'error':null"));
            case BEDROCK -> aws("messageStop {'stopReason':'" + (atTokenLimit ? "max_tokens" : "end_turn") + "'}");
            case GEMINI, VERTEX ->
                events("{'candidates':[{'finishReason':'" + (atTokenLimit ? "MAX_TOKENS" : "STOP") + "'}]}");
            case OLLAMA -> lines("{'done':true,'done_reason':'" + (atTokenLimit ? "length" : "stop") + "'}");
        };
    }

    static String answer(Protocol protocol, String text) {
        return text(protocol, text) + end(protocol, false);
    }
}
