package io.rookery.contracts.embedding;

import io.rookery.contracts.config.RevisionRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One vector for each text, in their order. */
public record Embeddings(List<float[]> vectors) {

    public static final int MAX_TEXTS = 64;
    public static final int MAX_TEXT_LENGTH = 20_000;

    /** {@code model} is {@code provider/model} of a provider in that revision; left out, the bundled model. */
    public record Request(RevisionRef revision, @Nullable String model, List<String> texts) {}
}
