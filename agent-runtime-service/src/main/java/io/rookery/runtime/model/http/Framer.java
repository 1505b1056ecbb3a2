package io.rookery.runtime.model.http;

import io.rookery.runtime.model.failure.AttemptFailure;
import io.rookery.runtime.model.failure.FailureCode;
import io.rookery.runtime.model.http.WireRequest.Framing;
import java.util.function.BiConsumer;

/** Divides bytes, however they were cut into packets, into events, each with a name and data. */
interface Framer {

    int MAX_EVENT_BYTES = 8 << 20;

    void feed(byte[] bytes);

    void end();

    static Framer of(Framing framing, BiConsumer<String, String> events) {
        return framing == Framing.AWS_EVENT_STREAM ? new AwsFramer(events) : new LineFramer(framing, events);
    }

    static AttemptFailure tooLarge() {
        return AttemptFailure.lasting(FailureCode.OUTPUT_TOO_LARGE, "One event of the reply is over 8 MiB.");
    }
}
