package io.rookery.bridge.embedding;

import io.rookery.contracts.embedding.Embeddings;
import io.rookery.contracts.http.ProblemException;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/internal/embeddings")
public class EmbeddingResource {

    private final BundledModel bundled;
    private final ProviderModels providers;

    EmbeddingResource(BundledModel bundled, ProviderModels providers) {
        this.bundled = bundled;
        this.providers = providers;
    }

    @POST
    @Operation(hidden = true)
    public Uni<Embeddings> embed(Embeddings.Request request) {
        List<String> texts = request.texts();
        if (texts.size() > Embeddings.MAX_TEXTS
                || texts.stream().anyMatch(text -> text.isBlank() || text.length() > Embeddings.MAX_TEXT_LENGTH)) {
            throw ProblemException.invalid("Embeddings are made of up to " + Embeddings.MAX_TEXTS + " texts of 1 to "
                    + Embeddings.MAX_TEXT_LENGTH + " characters.");
        }
        return (request.model() == null
                        ? bundled.embed(texts)
                        : providers.embed(request.revision(), request.model(), texts))
                .map(Embeddings::new);
    }
}
