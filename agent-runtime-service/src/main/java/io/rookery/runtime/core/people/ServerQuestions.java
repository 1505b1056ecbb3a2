package io.rookery.runtime.core.people;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.InputNeed;
import io.rookery.contracts.tool.InputReply;
import io.rookery.contracts.tool.Resumption;
import io.rookery.runtime.core.frame.Frame;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.RemoteCall;
import io.rookery.runtime.core.frame.Scope;
import io.rookery.runtime.core.frame.Waiting;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.Lists;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Puts what a call needs before its user, one question at a time. It closes with the {@link InputReply} as its JSON. */
public record ServerQuestions(String server, InputNeed need) implements Frame {
    @Override
    public boolean isAwaitedOutside() {
        return !(need.resumption() instanceof Resumption.Anew);
    }

    /** The call as it would go on if the user said nothing. */
    public RemoteCall unanswered(RunState run, Node node) {
        return callBefore(run, node).goingOnWith(new InputReply(need.resumption(), Map.of()));
    }

    /** The call whose need the node's questions are about. */
    public static RemoteCall callBefore(RunState run, Node node) {
        return (RemoteCall) Lists.last(run.predecessorsOf(node)).frame();
    }

    @Override
    public Optional<JournalRecord> next(Scope scope) {
        if (scope.children().stream().anyMatch(Node::isOpen)) {
            return scope.waits();
        }
        Interview interview = new Interview(
                server,
                scope.children().stream()
                        .map(question -> requireNonNull(question.outcome()))
                        .toList());
        Map<String, InputReply.Response> responses = new LinkedHashMap<>();
        for (InputNeed.Ask ask : need.asks()) {
            Interview.Standing standing = interview.about(ask);
            if (standing instanceof Interview.Next next) {
                return scope.open(Question.from(scope, server, next, need.expiresAt()));
            }
            InputReply.Response response = ((Interview.Done) standing).response();
            if (need.resumption() instanceof Resumption.Anew && response.action() != InputReply.Action.ACCEPT) {
                return response.action() == InputReply.Action.DECLINE
                        ? scope.fail(
                                "refused", "The user declined to connect to " + server + ", so the call was not made.")
                        : scope.fail(
                                Waiting.TIMED_OUT,
                                "The user did not connect to " + server + " in time, so the call was not made.");
            }
            responses.put(ask.id(), response);
        }
        return scope.close(
                new Outcome.Result("", Json.MAPPER.valueToTree(new InputReply(need.resumption(), responses))));
    }
}
