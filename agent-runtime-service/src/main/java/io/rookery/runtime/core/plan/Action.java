package io.rookery.runtime.core.plan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.projectfile.spec.AgentSpec;
import io.rookery.projectfile.spec.Operator;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.core.frame.Conversation;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.Scope;
import io.rookery.runtime.core.guardrail.Vetting;
import io.rookery.runtime.core.message.ToolCall;
import io.rookery.runtime.core.people.Question;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.tool.Brief;
import io.rookery.runtime.core.tool.Delegate;
import io.rookery.runtime.core.tool.PlannedCall;
import io.rookery.runtime.core.tool.ToolTarget;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link PlanStep} does once its turn has come. Its texts may refer to {@link Results}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Action.Think.class, name = "model"),
    @JsonSubTypes.Type(value = Action.CallTool.class, name = "call"),
    @JsonSubTypes.Type(value = Action.Compare.class, name = "condition"),
    @JsonSubTypes.Type(value = Action.Collect.class, name = "collect"),
    @JsonSubTypes.Type(value = Action.Review.class, name = "review")
})
public sealed interface Action {
    Optional<JournalRecord> begin(Scope scope, String step, Results results);

    /** The next move once {@link #begin} has opened a child. */
    default Optional<JournalRecord> finish(Scope scope) {
        return scope.pass();
    }

    /** See {@link ToolTarget#isOpenTo}. */
    default boolean isOpenTo(ProjectSpec spec, AgentSpec agent) {
        return true;
    }

    /** The agent's model answers a prompt, with no tools and no history. */
    record Think(String prompt) implements Action {
        private static final Brief PLAIN =
                new Brief("Do what is asked, and answer with the result alone.", false, List.of(), null);

        @Override
        public Optional<JournalRecord> begin(Scope scope, String step, Results results) {
            String agent = scope.run().agentOf(scope.node());
            return Delegate.begin(scope, Conversation.ofTask(agent, TextNode.valueOf(results.fill(prompt)), PLAIN));
        }
    }

    /**
     * A tool or a delegate.
     *
     * @param typed pointers to the arguments that are references and must not be strings
     */
    record CallTool(String tool, ObjectNode arguments, List<String> typed, ToolTarget target) implements Action {
        @Override
        public Optional<JournalRecord> begin(Scope scope, String step, Results results) {
            String plan =
                    ((Plan) scope.run().parentOf(scope.node()).frame()).origin().toString();
            ToolCall call = new ToolCall(
                    step + "-" + plan.substring(0, plan.indexOf('-')), tool, results.fill(arguments, typed));
            return Vetting.begin(scope, new PlannedCall(call, target));
        }

        @Override
        public Optional<JournalRecord> finish(Scope scope) {
            return Vetting.goOn(scope);
        }

        @Override
        public boolean isOpenTo(ProjectSpec spec, AgentSpec agent) {
            return target.isOpenTo(spec, agent);
        }
    }

    record Compare(
            String value, Operator operator, @Nullable JsonNode expected) implements Action {
        @Override
        public Optional<JournalRecord> begin(Scope scope, String step, Results results) {
            JsonNode other = expected != null && expected.isTextual() ? results.valueOf(expected.asText()) : expected;
            return operator.test(results.valueOf(value), other)
                    .map(holds -> scope.close(new Outcome.Result(holds.toString(), BooleanNode.valueOf(holds))))
                    .orElseGet(() -> scope.fail(
                            "not_comparable", "The values cannot be compared with " + operator.label() + "."));
        }
    }

    /** Gathers the results of the steps before it. */
    record Collect() implements Action {
        @Override
        public Optional<JournalRecord> begin(Scope scope, String step, Results results) {
            ObjectNode all = results.all();
            return scope.close(new Outcome.Result(all.toString(), all));
        }
    }

    /** The user lets the plan go on, or not. */
    record Review(String question) implements Action {
        @Override
        public Optional<JournalRecord> begin(Scope scope, String step, Results results) {
            return scope.open(Question.of(
                    scope, scope.idOfNextChild(), PersonRequest.Kind.REVIEW, results.fill(question), List.of()));
        }

        @Override
        public Optional<JournalRecord> finish(Scope scope) {
            if (!(requireNonNull(scope.lastChild()).outcome() instanceof Outcome.Response response)) {
                return scope.pass();
            }
            return response.answer().refuses()
                    ? scope.fail("refused", "The user did not approve." + response.remark())
                    : scope.close(new Outcome.Result("The user approved." + response.remark()));
        }
    }
}
