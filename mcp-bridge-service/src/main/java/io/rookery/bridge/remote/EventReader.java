package io.rookery.bridge.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.parsetools.RecordParser;
import java.util.function.BiConsumer;

/** Divides a body into server-sent events. Those without data are left out. */
final class EventReader {
    private static final String UNNAMED = "message";

    private final BiConsumer<String, String> events;
    private final RecordParser lines = RecordParser.newDelimited("\n", this::take);
    private final StringBuilder data = new StringBuilder();
    private String name = UNNAMED;
    private long bytesSinceEvent;

    EventReader(BiConsumer<String, String> events) {
        this.events = events;
    }

    /** False once an event is too large. */
    boolean feed(Buffer chunk) {
        bytesSinceEvent += chunk.length();
        lines.handle(chunk);
        return bytesSinceEvent <= Exchanges.MAX_ANSWER_BYTES;
    }

    private void take(Buffer bytes) {
        String line = bytes.toString(UTF_8).strip();
        if (line.startsWith("data:")) {
            data.append(line, "data:".length(), line.length()).append('\n');
        } else if (line.startsWith("event:")) {
            name = line.substring("event:".length()).strip();
        } else if (line.isEmpty()) {
            String payload = data.toString().strip();
            if (!payload.isEmpty()) {
                events.accept(name, payload);
            }
            data.setLength(0);
            name = UNNAMED;
            bytesSinceEvent = 0;
        }
    }
}
