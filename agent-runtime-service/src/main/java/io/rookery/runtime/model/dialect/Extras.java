package io.rookery.runtime.model.dialect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.runtime.model.ModelRequest;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a request can do without. Which models take these changes with each release, so the server's word decides.
 *
 * @param encryptedReasoning whether that is asked for and sent back. Some models have none, and a server cannot read what
 *     it wrote for another account
 */
public record Extras(@Nullable Thinking thinking, @Nullable ObjectNode outputSchema, boolean encryptedReasoning) {

    private static final Pattern ABOUT_ENCRYPTION = Pattern.compile("encrypted.content", Pattern.CASE_INSENSITIVE);
    private static final Pattern ABOUT_THINKING =
            Pattern.compile("think|reasoning|effort|budget", Pattern.CASE_INSENSITIVE);
    private static final Pattern ABOUT_SCHEMA =
            Pattern.compile("schema|(?<![a-z])format|grammar", Pattern.CASE_INSENSITIVE);

    public static Extras of(ModelRequest request) {
        Integer tokens = request.thinking();
        return new Extras(tokens == null ? null : new Thinking(tokens), request.outputSchema(), true);
    }

    /** What to ask for after a refusal with this reason. Empty if there is nothing left to give up. */
    public Optional<Extras> after(String refusal) {
        if (encryptedReasoning && ABOUT_ENCRYPTION.matcher(refusal).find()) {
            return Optional.of(new Extras(thinking, outputSchema, false));
        }
        // A complaint about the schema may quote a property with a name such as "reasoning".
        boolean schemaBlamed =
                outputSchema != null && ABOUT_SCHEMA.matcher(refusal).find();
        if (thinking != null && !schemaBlamed && ABOUT_THINKING.matcher(refusal).find()) {
            // A model that cannot stop thinking would, left to itself, think at length.
            return Optional.of(new Extras(thinking.isOff() ? Thinking.LEAST : null, outputSchema, encryptedReasoning));
        }
        return outputSchema == null ? Optional.empty() : Optional.of(new Extras(thinking, null, encryptedReasoning));
    }
}
