package io.rookery.runtime.model.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rookery.runtime.model.http.WireRequest.Framing;
import java.io.ByteArrayOutputStream;
import java.util.function.BiConsumer;

/** Reads server-sent events or lines of JSON. */
final class LineFramer implements Framer {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Framing framing;
    private final BiConsumer<String, String> events;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream(512);
    private final StringBuilder data = new StringBuilder();
    /** A server that does not stream, or fails under status 200, sends one plain document. */
    private final StringBuilder plainBody = new StringBuilder();

    private String name = "";
    private boolean afterCarriageReturn;
    private boolean streaming;

    LineFramer(Framing framing, BiConsumer<String, String> events) {
        this.framing = framing;
        this.events = events;
    }

    @Override
    public void feed(byte[] bytes) {
        int start = 0;
        for (int i = 0; i < bytes.length; i++) {
            byte next = bytes[i];
            if (next == '\n' && afterCarriageReturn) {
                start = i + 1;
            } else if (next == '\n' || next == '\r') {
                line.write(bytes, start, i - start);
                start = i + 1;
                endLine();
            }
            afterCarriageReturn = next == '\r';
        }
        line.write(bytes, start, bytes.length - start);
        if (line.size() + data.length() + plainBody.length() > MAX_EVENT_BYTES) {
            throw Framer.tooLarge();
        }
    }

    @Override
    public void end() {
        endLine();
        dispatch();
        if (!streaming && !plainBody.isEmpty()) {
            events.accept("", plainBody.toString());
        }
    }

    private void endLine() {
        String text = line.toString(UTF_8);
        line.reset();
        if (text.startsWith(BYTE_ORDER_MARK)) {
            text = text.substring(1);
        }
        if (text.isBlank()) {
            dispatch();
        } else if (framing == Framing.JSON_LINES) {
            events.accept("", text);
        } else if (text.startsWith("data:")) {
            data.append(text, "data:".length(), text.length()).append('\n');
        } else if (text.startsWith("event:")) {
            name = text.substring("event:".length()).strip();
        } else if (text.startsWith("error:")) {
            // Not part of the standard: how some versions of llama.cpp's server fail in mid-stream.
            events.accept("error", text.substring("error:".length()).strip());
        } else if (!streaming && !text.startsWith(":")) {
            plainBody.append(text).append('\n');
        }
    }

    private void dispatch() {
        String payload = data.toString().strip();
        String eventName = name;
        data.setLength(0);
        name = "";
        if (!payload.isEmpty()) {
            streaming = true;
            events.accept(eventName, payload);
        }
    }
}
