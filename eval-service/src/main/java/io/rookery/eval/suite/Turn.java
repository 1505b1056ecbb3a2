package io.rookery.eval.suite;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.eval.RecordedCall;
import io.rookery.contracts.run.EarlierMessage;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One message of a case. {@code history} is what the first is told was said before. */
@Schema(name = "CaseTurn")
public record Turn(
        @Schema(required = true) JsonNode input,
        @Nullable String agent,
        @Nullable ObjectNode context,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<EarlierMessage> history,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RecordedCall> recordings) {}
