package io.rookery.runtime.model.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.rookery.kit.outbound.AddressRefused;
import io.rookery.runtime.model.failure.AttemptFailure;
import io.rookery.runtime.model.failure.FailureCode;
import io.rookery.runtime.model.failure.ProviderErrors;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request and its streamed reply. All but {@link #cancel} runs on the context that started it. */
final class Exchange {
    private static final long MAX_STREAM_BYTES = 64 << 20;
    private static final int MAX_ERROR_BYTES = 16 << 10;
    /** Keep-alive comments break the silence, and must not hold a run for ever. */
    private static final Duration MAX_DURATION = Duration.ofHours(1);

    private final Vertx vertx;
    private final Context context;
    private final WireRequest wire;
    private final Duration silence;
    private final EventSink sink;
    private final BooleanSupplier maySend;
    private final UniEmitter<? super Void> outcome;
    private final long startedAt = System.nanoTime();

    private @Nullable HttpClientRequest request;
    private long heardAt = startedAt;
    private long received;
    private long timer;
    private boolean released;
    private boolean refused;
    private volatile boolean settled;

    Exchange(
            Vertx vertx,
            WireRequest wire,
            Duration silence,
            EventSink sink,
            BooleanSupplier maySend,
            UniEmitter<? super Void> outcome) {
        this.vertx = vertx;
        this.context = vertx.getOrCreateContext();
        this.wire = wire;
        this.silence = silence;
        this.sink = sink;
        this.maySend = maySend;
        this.outcome = outcome;
    }

    void start(Function<RequestOptions, Future<HttpClientRequest>> open) {
        RequestOptions options = new RequestOptions().setMethod(HttpMethod.POST).setAbsoluteURI(wire.url());
        wire.headers().forEach(options::putHeader);
        watch(silence);
        outcome.onTermination(this::cancel);
        open.apply(options).onSuccess(this::send).onFailure(this::broken);
    }

    private void send(HttpClientRequest opened) {
        opened.exceptionHandler(this::broken);
        Buffer body = Buffer.buffer(wire.body());
        if (!maySend.getAsBoolean()) {
            fail(AttemptFailure.lasting(FailureCode.MODEL_ERROR, "Another replica may have taken the call over."));
        }
        if (settled) {
            opened.reset();
            return;
        }
        request = opened;
        // The handlers go on before the request goes out, or the first chunks could pass unheard.
        opened.response().onSuccess(this::receive).onFailure(this::broken);
        opened.end(body);
    }

    private void receive(HttpClientResponse response) {
        heardAt = System.nanoTime();
        if (response.statusCode() / 100 != 2) {
            receiveError(response);
            return;
        }
        Framer framer = Framer.of(wire.framing(), this::event);
        response.exceptionHandler(this::broken);
        response.handler(chunk -> read(() -> feed(framer, chunk)));
        response.endHandler(ignored -> {
            release();
            read(framer::end);
            ended(AttemptFailure.passing(FailureCode.MODEL_ERROR, "The reply ended before it was complete."));
        });
    }

    private void receiveError(HttpClientResponse response) {
        refused = true;
        Buffer body = Buffer.buffer();
        Runnable report = () -> fail(ProviderErrors.ofResponse(
                response.statusCode(), body.toString(UTF_8), RetryAfter.in(response.headers(), Instant.now())));
        response.exceptionHandler(ignored -> report.run());
        response.handler(chunk -> {
            if (body.appendBuffer(chunk).length() > MAX_ERROR_BYTES) {
                report.run();
            }
        });
        response.endHandler(ignored -> {
            release();
            report.run();
        });
    }

    private void feed(Framer framer, Buffer chunk) {
        heardAt = System.nanoTime();
        received += chunk.length();
        if (received > MAX_STREAM_BYTES) {
            throw AttemptFailure.lasting(FailureCode.OUTPUT_TOO_LARGE, "The reply's stream is over 64 MiB.");
        }
        framer.feed(chunk.getBytes());
    }

    private void read(Runnable step) {
        if (settled) {
            return;
        }
        try {
            step.run();
        } catch (RuntimeException failure) {
            fail(failure);
        }
    }

    /** After the last event the connection is left to drain, so that it can be used again. The timer bounds that. */
    private void event(String name, String data) {
        if (!settled && sink.event(name, data)) {
            succeed();
        }
    }

    private void broken(Throwable cause) {
        if (cause instanceof AddressRefused refused) {
            fail(AttemptFailure.lasting(
                    FailureCode.MODEL_NOT_CONFIGURED, "The provider was not called: " + refused.reason() + "."));
            return;
        }
        String reason = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        ended(AttemptFailure.passing(FailureCode.MODEL_ERROR, "The connection failed: " + reason));
        abort();
    }

    private void watch(Duration delay) {
        timer = vertx.setTimer(Math.max(1, delay.toMillis()), ignored -> checkSilence());
    }

    private void checkSilence() {
        long now = System.nanoTime();
        Duration left = silence.minusNanos(now - heardAt);
        boolean overdue = now - startedAt > MAX_DURATION.toNanos();
        if (!overdue && !left.isNegative()) {
            watch(left);
            return;
        }
        String reason = overdue
                ? "The reply took more than an hour."
                : "The server was silent for " + silence.toSeconds() + " s.";
        ended(AttemptFailure.passing(FailureCode.MODEL_TIMEOUT, reason));
        abort();
    }

    private void ended(AttemptFailure unlessWhole) {
        if (sink.isWhole()) {
            succeed();
        } else {
            fail(unlessWhole);
        }
    }

    private void succeed() {
        if (!settled) {
            settled = true;
            outcome.complete(null);
        }
    }

    private void fail(RuntimeException failure) {
        if (!settled) {
            settled = true;
            abort();
            outcome.fail(
                    failure instanceof AttemptFailure known && (request == null || refused)
                            ? known.turnedAway()
                            : failure);
        }
    }

    private void cancel() {
        if (!settled) {
            settled = true;
            context.runOnContext(ignored -> abort());
        }
    }

    private void abort() {
        boolean open = !released;
        release();
        if (open && request != null) {
            request.reset();
        }
    }

    /** From here on the connection may be serving another request, and is not ours to reset. */
    private void release() {
        released = true;
        vertx.cancelTimer(timer);
    }
}
