package io.rookery.runtime.model.vertex;

import io.rookery.runtime.model.anthropic.AnthropicDialect;
import io.rookery.runtime.model.dialect.Outgoing;
import io.rookery.runtime.model.dialect.RequestDraft;

/** Anthropic's Messages as Vertex AI serves them: the model is in the address, and the version in the body. */
public final class ClaudeOnVertex extends AnthropicDialect {

    @Override
    public RequestDraft write(Outgoing outgoing) {
        RequestDraft request = super.write(outgoing);
        request.body().put("anthropic_version", "vertex-2023-10-16").remove("model");
        return request.to(VertexAddress.of(outgoing, "anthropic") + ":streamRawPredict");
    }
}
