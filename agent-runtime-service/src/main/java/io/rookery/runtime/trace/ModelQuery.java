package io.rookery.runtime.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.session.SessionMessage;
import io.rookery.projectfile.spec.GenerationSpec;
import io.rookery.runtime.model.ModelRequest;
import io.rookery.runtime.model.ToolOffer;
import io.rookery.runtime.model.ToolWarning;
import io.rookery.runtime.session.History;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A request to a model, before it is put into a provider's format. It has none of a provider's opaque data.
 *
 * @param toolWarnings what that format cannot say of the tools, for the model and each of its fallbacks
 */
public record ModelQuery(
        String instruction,
        List<SessionMessage> messages,
        List<ToolOffer> tools,
        List<ToolWarning> toolWarnings,
        GenerationSpec generation,
        @Nullable Integer thinking,
        @Nullable ObjectNode outputSchema) {

    static ModelQuery of(UUID run, ModelRequest request, List<ToolWarning> toolWarnings) {
        return new ModelQuery(
                request.instruction(),
                request.messages().stream()
                        .map(message -> History.shown(run, message))
                        .toList(),
                request.tools(),
                toolWarnings,
                request.generation(),
                request.thinking(),
                request.outputSchema());
    }
}
