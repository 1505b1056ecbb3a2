package io.rookery.bridge.embedding;

import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import io.rookery.contracts.http.ProblemException;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.core.WorkerExecutor;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** all-MiniLM-L6-v2, in this process. It is loaded at its first use, and takes one thread however much is asked of it. */
@Singleton
class BundledModel {

    private final WorkerExecutor thread;
    private @Nullable EmbeddingModel model;

    BundledModel(io.vertx.mutiny.core.Vertx vertx) {
        thread = vertx.createSharedWorkerExecutor("embeddings", 1);
    }

    Uni<List<float[]>> embed(List<String> texts) {
        return thread.executeBlocking(
                        () -> texts.stream()
                                .map(text -> model().embed(text).content().vector())
                                .toList(),
                        false)
                .onFailure(LinkageError.class)
                .transform(failure -> new ProblemException(
                        424, "embedding_failed", "The bundled embedding model cannot run on this machine: " + failure));
    }

    private synchronized EmbeddingModel model() {
        if (model == null) {
            // Left alone, the tokenizer's library reports its use to its makers and may download more of itself.
            System.setProperty("ai.djl.offline", "true");
            System.setProperty("OPT_OUT_TRACKING", "true");

            model = new AllMiniLmL6V2QuantizedEmbeddingModel(Runnable::run);
        }
        return model;
    }
}
