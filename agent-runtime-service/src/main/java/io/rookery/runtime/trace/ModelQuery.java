package io.rookery.runtime.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.session.SessionMessage;
import io.rookery.projectfile.spec.GenerationSpec;
import io.rookery.runtime.model.ModelRequest;
import io.rookery.runtime.model.ToolOffer;
import io.rookery.runtime.session.History;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A request to a model, before it is put into a provider's format. It has none of a provider's opaque data. */
public record ModelQuery(
        String instruction,
        List<SessionMessage> messages,
        List<ToolOffer> tools,
        GenerationSpec generation,
        @Nullable Integer thinking,
        @Nullable ObjectNode outputSchema) {

    static ModelQuery of(UUID run, ModelRequest request) {
        return new ModelQuery(
                request.instruction(),
                request.messages().stream()
                        .map(message -> History.shown(run, message))
                        .toList(),
                request.tools(),
                request.generation(),
                request.thinking(),
                request.outputSchema());
    }
}
