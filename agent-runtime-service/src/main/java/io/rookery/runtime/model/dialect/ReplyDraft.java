package io.rookery.runtime.model.dialect;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.run.Usage;
import io.rookery.runtime.core.message.ProviderData;
import io.rookery.runtime.model.ModelReply;
import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.model.failure.AttemptFailure;
import io.rookery.runtime.model.failure.FailureCode;
import io.rookery.runtime.model.failure.Lenient;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reply of one attempt, as far as it has come. */
public final class ReplyDraft {
    /** The field of opaque data that names the model that wrote it. */
    static final String MODEL = "model";

    private static final int MAX_CHARACTERS = 2 << 20;
    private static final int MAX_CALLS = 256;

    private final Endpoint endpoint;
    private final @Nullable Integer tokenLimit;
    private final Consumer<String> listener;
    private final StringBuilder text = new StringBuilder();
    private final List<Call> calls = new ArrayList<>();

    private @Nullable Tokens tokens;
    private @Nullable Stop stop;
    private String stopReason = "";
    private int size;
    private @Nullable Instant begunAt;

    /** A tool call, as far as it has come. */
    public final class Call {
        private final StringBuilder arguments = new StringBuilder();
        private String id = "";
        private String name = "";

        public String id() {
            return id;
        }

        public String name() {
            return name;
        }

        public boolean hasArguments() {
            return !arguments.isEmpty();
        }

        public boolean hasWholeArguments() {
            return Lenient.parse(arguments.toString()).isObject();
        }

        /** A blank id is an absent one, and overwrites nothing. */
        public void add(String givenId, String nameFragment, String argumentsFragment) {
            count(nameFragment.length() + argumentsFragment.length());
            if (id.isEmpty() && !givenId.isBlank()) {
                count(givenId.length());
                id = givenId;
            }
            if (!nameFragment.isBlank() && !nameFragment.equals(name)) {
                name += nameFragment;
            }
            arguments.append(argumentsFragment);
        }
    }

    public ReplyDraft(Endpoint endpoint, @Nullable Integer tokenLimit, Consumer<String> listener) {
        this.endpoint = endpoint;
        this.tokenLimit = tokenLimit;
        this.listener = listener;
    }

    public void addText(String chunk) {
        if (!chunk.isEmpty()) {
            count(chunk.length());
            text.append(chunk);
            listener.accept(chunk);
        }
    }

    public Call openCall() {
        if (calls.size() == MAX_CALLS) {
            throw AttemptFailure.lasting(FailureCode.OUTPUT_TOO_LARGE, "The reply has over 256 tool calls.");
        }
        Call call = new Call();
        calls.add(call);
        return call;
    }

    /** Counts characters that are kept for the reply against its limit. */
    public void count(int characters) {
        if (size == 0 && characters > 0) {
            begunAt = Instant.now();
        }
        size += characters;
        if (size > MAX_CHARACTERS) {
            throw AttemptFailure.lasting(FailureCode.OUTPUT_TOO_LARGE, "The reply is over two million characters.");
        }
    }

    /** Counts are running totals, so the last replace the earlier ones. */
    public void setTokens(Tokens reported) {
        tokens = reported;
    }

    /** A later, harmless reason does not replace one that spoils the reply. */
    public void stop(Stop kind, String reason) {
        if (stop == null || stop == Stop.FINISHED) {
            stop = kind;
            stopReason = reason;
        }
    }

    public boolean hasStopped() {
        return stop != null;
    }

    /** The characters of text, reasoning and calls that have come. */
    public int size() {
        return size;
    }

    /** When the first of those came. */
    public @Nullable Instant begunAt() {
        return begunAt;
    }

    public boolean hasText() {
        return !text.isEmpty();
    }

    public @Nullable Usage reportedUsage() {
        return tokens == null ? null : tokens.at(endpoint.price());
    }

    ModelReply finish(ObjectNode opaque) {
        Usage usage = requireNonNullElse(tokens, Tokens.NONE).at(endpoint.price());
        checkUsable(usage);
        Set<String> ids = new HashSet<>();
        List<ModelReply.Call> finished = new ArrayList<>();
        for (Call call : calls) {
            String id = !call.id.isEmpty() && ids.add(call.id) ? call.id : newCallId();
            finished.add(new ModelReply.Call(id, call.name, call.arguments.toString()));
        }
        ProviderData data =
                opaque.isEmpty() ? null : new ProviderData(endpoint.provider(), opaque.put(MODEL, endpoint.model()));
        return new ModelReply(endpoint.name(), text.toString(), finished, data, usage);
    }

    public static String newCallId() {
        return "call_" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    private void checkUsable(Usage usage) {
        // Some servers and proxies report a stop at the limit as an ordinary one.
        boolean atLimit = tokenLimit != null && usage.outputTokens() >= tokenLimit;
        if (stop == Stop.TOKEN_LIMIT || (atLimit && hasBrokenCall())) {
            throw AttemptFailure.lasting(
                    FailureCode.OUTPUT_TRUNCATED,
                    "The reply was cut off at the token limit. Raise generation.maxOutputTokens, or ask for less.");
        }
        if (stop == Stop.FILTERED) {
            throw AttemptFailure.lasting(
                    FailureCode.CONTENT_FILTERED, "The provider withheld the reply (" + stopReason + ").");
        }
        if (stop == Stop.FAULT) {
            throw AttemptFailure.passing(FailureCode.MODEL_ERROR, "The model gave up (" + stopReason + ").");
        }
        if (stop == null || (stop == Stop.UNEXPLAINED && (hasBrokenCall() || (text.isEmpty() && calls.isEmpty())))) {
            throw AttemptFailure.passing(FailureCode.MODEL_ERROR, "The reply ended before it was complete.");
        }
    }

    private boolean hasBrokenCall() {
        return calls.stream().anyMatch(call -> call.hasArguments() && !call.hasWholeArguments());
    }
}
