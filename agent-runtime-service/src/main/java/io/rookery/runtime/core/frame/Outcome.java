package io.rookery.runtime.core.frame;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.file.FileRef;
import io.rookery.contracts.mail.Mail;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.tool.InputNeed;
import io.rookery.runtime.core.knowledge.Mark;
import io.rookery.runtime.core.message.ProviderData;
import io.rookery.runtime.core.tool.PlannedCall;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a frame ended. When it ends a tool call, {@code text} is what the model is told. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Outcome.Reply.class, name = "reply"),
    @JsonSubTypes.Type(value = Outcome.Unfit.class, name = "unfit"),
    @JsonSubTypes.Type(value = Outcome.Draft.class, name = "draft"),
    @JsonSubTypes.Type(value = Outcome.Result.class, name = "result"),
    @JsonSubTypes.Type(value = Outcome.Marked.class, name = "marked"),
    @JsonSubTypes.Type(value = Outcome.HandedOff.class, name = "handedOff"),
    @JsonSubTypes.Type(value = Outcome.ExitedLoop.class, name = "exitedLoop"),
    @JsonSubTypes.Type(value = Outcome.Response.class, name = "response"),
    @JsonSubTypes.Type(value = Outcome.Needs.class, name = "needs"),
    @JsonSubTypes.Type(value = Outcome.Replied.class, name = "replied"),
    @JsonSubTypes.Type(value = Outcome.Skipped.class, name = "skipped"),
    @JsonSubTypes.Type(value = Outcome.Postponed.class, name = "postponed"),
    @JsonSubTypes.Type(value = Outcome.Failure.class, name = "failure"),
    @JsonSubTypes.Type(value = Outcome.Cancelled.class, name = "cancelled")
})
public sealed interface Outcome {
    String text();

    /** The answer as JSON, if it was asked for in a form, or without what {@code text} says around it. */
    default @Nullable JsonNode json() {
        return null;
    }

    /** The answer as callers and the state get it. */
    default JsonNode value() {
        return requireNonNullElse(json(), TextNode.valueOf(text()));
    }

    default List<FileRef> files() {
        return List.of();
    }

    default boolean isError() {
        return this instanceof Failure || this instanceof Unfit || this instanceof Cancelled || this instanceof Skipped;
    }

    /** Whether a tool with this outcome ends its agent's turn, which then gives no answer. */
    default boolean endsTurn() {
        return this instanceof HandedOff || this instanceof ExitedLoop;
    }

    /** A model's message; {@code attempt} is the one whose streamed text it completes. */
    record Reply(
            String text,
            List<PlannedCall> calls,
            @Nullable ProviderData providerData,
            int attempt,
            @Nullable JsonNode json)
            implements Outcome {
        public Reply(String text, List<PlannedCall> calls, @Nullable ProviderData providerData, int attempt) {
            this(text, calls, providerData, attempt, null);
        }
    }

    /** An answer that is not in the form asked for; {@code text} tells the model what to put right. */
    record Unfit(Reply reply, String text) implements Outcome {}

    /** An answer that nobody may see until it has been scored; {@code judged} judges have let it pass so far. */
    record Draft(Reply reply, int judged) implements Outcome {
        @Override
        public String text() {
            return "";
        }
    }

    record Result(
            String text,
            @Nullable JsonNode json,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FileRef> files) implements Outcome {
        public Result(String text, @Nullable JsonNode json) {
            this(text, json, List.of());
        }

        public Result(String text) {
            this(text, null);
        }
    }

    /** The result of a call that has opened or closed nodes of a knowledge tree. */
    record Marked(String text, List<Mark> marks) implements Outcome {}

    /** A person's answer; {@code by} is their id. */
    record Response(
            String by,
            Answer answer,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FileRef> files) implements Outcome {
        public Response(String by, Answer answer) {
            this(by, answer, List.of());
        }

        @Override
        public String text() {
            return answer.words();
        }

        /** For the end of a sentence to a model. */
        public String remark() {
            return text().isEmpty() ? "" : " They said: " + text();
        }
    }

    /** A call that goes on once its user has answered. */
    record Needs(InputNeed need) implements Outcome {
        @Override
        public String text() {
            return "";
        }
    }

    record Replied(Mail mail) implements Outcome {
        @Override
        public String text() {
            return mail.asText();
        }

        @Override
        public List<FileRef> files() {
            return mail.files();
        }

        @Override
        public JsonNode json() {
            return TextNode.valueOf(mail.body());
        }
    }

    /** A step of a plan that was not to be taken. */
    record Skipped(String text) implements Outcome {}

    /** If {@code escalated}, the agent does this one task in the stead of the one before it. */
    record HandedOff(String agent, String reason, boolean escalated) implements Outcome {
        /** It is the receiver who reads this next. Told of itself in the third person, a small model only reports the transfer. */
        @Override
        public String text() {
            return "Transferred to you, " + agent + ". The user's request is still open.";
        }
    }

    record ExitedLoop() implements Outcome {
        @Override
        public String text() {
            return "The loop ends.";
        }
    }

    /** This dispatch of a step could not be made yet. It closes nothing: the step gets a {@link Delay}. */
    record Postponed(int dispatch, Instant until, String text) implements Outcome {}

    record Failure(String code, String text) implements Outcome {}

    record Cancelled() implements Outcome {
        @Override
        public String text() {
            return "The run was stopped before this call gave a result. If it had begun, it may still take effect.";
        }
    }
}
