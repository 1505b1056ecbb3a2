package io.rookery.contracts.run;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something that a run needs from a person.
 *
 * @param request the id to answer
 * @param run the run that asks, which mail may have begun on behalf of the one that shows the request
 * @param user for whom that run works
 * @param text the question, or why a call is put before a person
 * @param options answers that the agent suggests
 * @param tool the tool's name on {@code server}, whatever the model calls it
 * @param arguments exactly what the tool would be given
 * @param link what the person is asked to open
 * @param by the roles that may answer, in which case {@code user} may not; with none, only {@code user} may
 */
public record PersonRequest(
        UUID request,
        Kind kind,
        UUID run,
        String user,
        String agent,
        String text,
        @JsonInclude(NON_EMPTY) List<String> options,
        @Nullable String server,
        @Nullable String tool,
        @Nullable ObjectNode arguments,
        @Nullable String link,
        @JsonInclude(NON_EMPTY) List<String> by,
        Instant askedAt,
        Instant expiresAt) {

    public enum Kind {
        /** May this tool be called? */
        APPROVAL,
        /** A call may or may not have taken effect. Should it be made again? */
        INTERRUPTED,
        /** May a plan go on? */
        REVIEW,
        QUESTION,
        /** A tool server takes the user's own credential, and there is none yet. */
        CONNECTION,
        /** An agent has written to the user, and waits for the reply. */
        MAIL;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Whether it is answered in words. The others are answered yes or no. */
        public boolean wantsText() {
            return this == QUESTION || this == CONNECTION || this == MAIL;
        }
    }
}
