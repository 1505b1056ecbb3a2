package io.rookery.bridge.call;

import io.rookery.bridge.remote.ServerFailure;
import io.rookery.contracts.tool.ToolCallResult;
import io.rookery.contracts.tool.ToolCallResult.Status;

/** What the model is told when the tool itself has said nothing. */
final class Outcomes {
    static final ToolCallResult PENDING = new ToolCallResult(Status.PENDING, "");

    static final ToolCallResult CANCELLED =
            new ToolCallResult(Status.FAILED, "The run was cancelled before the call was sent.");

    private Outcomes() {}

    static ToolCallResult connected(Call call) {
        return new ToolCallResult(
                        Status.SUCCEEDED,
                        "The user is connected to " + call.request().server() + ", and you now have its tools.")
                .withToolsChanged();
    }

    static ToolCallResult notRun(Call call, Throwable failure) {
        String cause = failure instanceof ServerFailure known
                ? "The server " + call.request().server() + " did not take the call: " + known.reason() + "."
                : failure.getMessage();
        return new ToolCallResult(Status.FAILED, "The tool " + call.request().tool() + " was not run. " + cause);
    }

    static ToolCallResult unknown(Call call, String reason, int attempts) {
        return new ToolCallResult(
                Status.UNKNOWN,
                "The outcome of " + call.request().tool() + " is unknown. The call was sent to the server "
                        + call.request().server() + ", but " + reason
                        + (attempts > 1 ? " (the last of " + attempts + " attempts)" : "")
                        + ". It may or may not have taken effect: check, or tell the user, before calling it again.");
    }
}
