package io.rookery.runtime.model.schema;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.projectfile.spec.ProjectSpec;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** How much of a {@link PortableSchema} a provider takes for a tool. */
public enum SchemaSubset {
    PORTABLE,
    /** Claude refuses the whole request for an argument with a name such as {@code $filter}. */
    PLAIN_NAMES,
    /** See {@link NarrowSchema}. */
    ONE_TYPE;

    private static final Pattern PLAIN_NAME = Pattern.compile("[a-zA-Z0-9_.-]{1,64}");

    /** Leaves the portable schema as it is. */
    public ObjectNode narrow(ObjectNode portable, Losses losses) {
        return switch (this) {
            case PORTABLE -> portable;
            case PLAIN_NAMES -> withPlainNames(portable, losses);
            case ONE_TYPE -> NarrowSchema.of(portable, losses);
        };
    }

    private static ObjectNode withPlainNames(ObjectNode portable, Losses losses) {
        List<String> refused = ProjectSpec.fieldsOf(portable)
                .filter(PLAIN_NAME.asMatchPredicate().negate())
                .toList();
        if (refused.isEmpty()) {
            return portable;
        }
        refused.forEach(name -> losses.add(name, "is left out, because the provider refuses that name."));
        ObjectNode schema = portable.deepCopy();
        schema.withObjectProperty("properties").remove(refused);
        if (schema.get("required") instanceof ArrayNode required) {
            Set<String> gone = Set.copyOf(refused);
            required.removeIf(name -> gone.contains(name.asText()));
        }
        // The model may still pass what it is told of in the description.
        schema.remove("additionalProperties");
        return schema;
    }
}
