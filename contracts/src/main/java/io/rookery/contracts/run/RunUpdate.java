package io.rookery.contracts.run;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.rookery.contracts.http.Problem;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A record of {@code rookery.events}, keyed by the run's id. Any of them may be lost. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = RunUpdate.Accepted.class, name = "accepted"),
    @JsonSubTypes.Type(value = RunUpdate.Refused.class, name = "refused"),
    @JsonSubTypes.Type(value = RunUpdate.Progress.class, name = "progress"),
    @JsonSubTypes.Type(value = RunUpdate.Text.class, name = "text"),
    @JsonSubTypes.Type(value = RunUpdate.Passing.class, name = "passing"),
    @JsonSubTypes.Type(value = RunUpdate.MailFiled.class, name = "mailFiled")
})
public sealed interface RunUpdate {
    /** The run is stored. If it is a {@code repeat}, it may be far along, and its events must be asked for. */
    record Accepted(UUID receipt, Run run, boolean repeat) implements RunUpdate {}

    record Refused(UUID receipt, Problem problem) implements RunUpdate {}

    /**
     * All events with ids above {@code after} and up to {@code upTo}. A follower that has not reached {@code after} has
     * missed some, and asks the runtime. So does one that is told of events too large to travel: they are announced as
     * an empty range at their end.
     *
     * @param run the run as of {@code upTo}; on the topic only when it is settled, in an HTTP answer always
     */
    record Progress(
            int after,
            int upTo,
            List<NumberedEvent> events,
            @Nullable Run run) implements RunUpdate {}

    /** Streamed text, which is never stored. An empty delta only says that earlier attempts are superseded. */
    record Text(RunEvent.MessageDelta delta) implements RunUpdate {}

    /** An event that is never stored, and that nobody catches up on. */
    record Passing(RunEvent event) implements RunUpdate {}

    /** A mailbox has new mail. This one is keyed by {@link io.rookery.contracts.mail.MailboxNews#keyOf}. */
    record MailFiled() implements RunUpdate {}
}
