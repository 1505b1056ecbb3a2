package io.rookery.runtime.model.openai;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.projectfile.provider.Quirk;
import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.model.dialect.Outgoing;
import io.rookery.runtime.model.dialect.Thinking;
import io.rookery.runtime.model.schema.ClosedSchema;
import io.rookery.runtime.model.schema.PortableSchema;
import io.rookery.runtime.model.schema.SchemaSubset;
import java.util.Optional;
import java.util.regex.Pattern;

/** What Chat Completions and Responses say in the same words. */
public final class OpenAiTerms {

    private static final Pattern NEVER_REASONS = Pattern.compile("^(chat)?gpt-[34]");

    private OpenAiTerms() {}

    public static boolean mayReason(Endpoint endpoint) {
        return !NEVER_REASONS.matcher(endpoint.model()).find();
    }

    public static String effort(Thinking thinking) {
        return thinking.isOff() ? "none" : thinking.level();
    }

    /** A router passes the schemas on to the model's maker, whose rules then hold. */
    public static SchemaSubset toolSchemas(Endpoint endpoint) {
        if (endpoint.has(Quirk.GEMINI_BEHIND) || endpoint.model().contains("gemini")) {
            return SchemaSubset.ONE_TYPE;
        }
        return endpoint.model().contains("claude") ? SchemaSubset.PLAIN_NAMES : SchemaSubset.PORTABLE;
    }

    /** The fields of a {@code json_schema} format. Empty if that cannot say it, or would block tool calls. */
    public static Optional<ObjectNode> answerFormat(Outgoing outgoing, ObjectNode schema) {
        ObjectNode portable = PortableSchema.ofAnyValue(schema);
        boolean blocksTools =
                !outgoing.tools().isEmpty() && !outgoing.endpoint().has(Quirk.SCHEMA_BESIDE_TOOLS);
        if (blocksTools || !portable.path("type").asText().equals("object")) {
            return Optional.empty();
        }
        Optional<ObjectNode> strict =
                ClosedSchema.of(schema).filter(ClosedSchema::allRequired).map(ClosedSchema::schema);
        ObjectNode format = Json.object().put("name", "answer").put("strict", strict.isPresent());
        return Optional.of(format.set("schema", strict.orElse(portable)));
    }
}
