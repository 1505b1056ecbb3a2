package io.rookery.runtime.model.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rookery.contracts.json.Json;
import io.rookery.runtime.model.failure.AttemptFailure;
import io.rookery.runtime.model.failure.FailureCode;
import io.rookery.runtime.model.failure.Lenient;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.zip.CRC32;

/**
 * Reads AWS's event stream. A message is its length, the length of its headers, a checksum of those two, the headers, the
 * payload, and a checksum of all that.
 */
final class AwsFramer implements Framer {

    private static final int PRELUDE = 12;
    private static final int CHECKSUM = 4;
    private static final int BYTES_TYPE = 6;
    private static final int STRING_TYPE = 7;

    /** By type: true, false, byte, short, integer, long, two that state their length, time, UUID. */
    private static final int[] VALUE_LENGTHS = {0, 0, 1, 2, 4, 8, 0, 0, 8, 16};

    private final BiConsumer<String, String> events;
    private final ByteArrayOutputStream message = new ByteArrayOutputStream(512);

    /** Until the prelude has come, only that is awaited. */
    private int awaited = PRELUDE;

    AwsFramer(BiConsumer<String, String> events) {
        this.events = events;
    }

    @Override
    public void feed(byte[] bytes) {
        int start = 0;
        while (start < bytes.length) {
            int taken = Math.min(awaited - message.size(), bytes.length - start);
            message.write(bytes, start, taken);
            start += taken;
            if (message.size() == awaited && awaited == PRELUDE) {
                awaited = lengthOf(checked(message.toByteArray()));
            } else if (message.size() == awaited) {
                dispatch(checked(message.toByteArray()));
                message.reset();
                awaited = PRELUDE;
            }
        }
    }

    @Override
    public void end() {
        // Half a message says nothing, and the reader knows whether the reply is whole without it.
    }

    private static int lengthOf(ByteBuffer prelude) {
        long length = Integer.toUnsignedLong(prelude.getInt(0));
        if (length > MAX_EVENT_BYTES) {
            throw Framer.tooLarge();
        }
        if (length < PRELUDE + Integer.toUnsignedLong(prelude.getInt(Integer.BYTES)) + CHECKSUM) {
            throw damaged();
        }
        return (int) length;
    }

    private void dispatch(ByteBuffer whole) {
        int headersLength = whole.getInt(Integer.BYTES);
        Map<String, String> headers = textHeaders(whole.slice(PRELUDE, headersLength));
        int payloadStart = PRELUDE + headersLength;
        String payload = UTF_8.decode(whole.slice(payloadStart, whole.limit() - payloadStart - CHECKSUM))
                .toString();
        if (headers.getOrDefault(":message-type", "event").equals("event")) {
            events.accept(headers.getOrDefault(":event-type", ""), payload);
            return;
        }
        String type = headers.getOrDefault(":exception-type", headers.getOrDefault(":error-code", "error"));
        String words = Lenient.parse(payload).path("message").asText(headers.getOrDefault(":error-message", type));
        events.accept("error", Json.write(Json.object().put("type", type).put("message", words)));
    }

    private static Map<String, String> textHeaders(ByteBuffer written) {
        Map<String, String> headers = new HashMap<>();
        try {
            while (written.hasRemaining()) {
                String name = take(written, Byte.toUnsignedInt(written.get()));
                int type = Byte.toUnsignedInt(written.get());
                if (type >= VALUE_LENGTHS.length) {
                    throw damaged();
                }
                boolean statesLength = type == BYTES_TYPE || type == STRING_TYPE;
                String value =
                        take(written, statesLength ? Short.toUnsignedInt(written.getShort()) : VALUE_LENGTHS[type]);
                if (type == STRING_TYPE) {
                    headers.put(name, value);
                }
            }
        } catch (BufferUnderflowException cutShort) {
            throw damaged();
        }
        return headers;
    }

    private static String take(ByteBuffer source, int length) {
        byte[] bytes = new byte[length];
        source.get(bytes);
        return new String(bytes, UTF_8);
    }

    private static ByteBuffer checked(byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, bytes.length - CHECKSUM);
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        if (buffer.getInt(bytes.length - CHECKSUM) != (int) checksum.getValue()) {
            throw damaged();
        }
        return buffer;
    }

    private static AttemptFailure damaged() {
        return AttemptFailure.passing(FailureCode.MODEL_ERROR, "The reply is damaged, or is not an AWS event stream.");
    }
}
