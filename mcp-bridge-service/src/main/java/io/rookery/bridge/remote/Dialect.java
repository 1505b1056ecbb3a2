package io.rookery.bridge.remote;

import io.rookery.contracts.tool.ToolCallResult;
import io.rookery.projectfile.spec.ToolServerSpec;
import io.smallrye.mutiny.Uni;
import java.util.List;

/** One protocol for reaching tools. Cancelling a call's {@code Uni} tells the server to stop. */
public interface Dialect {
    ToolServerSpec.Speaks protocol();

    Uni<List<ListedTool>> list(Access access);

    /** Finds the tool and does all else that can fail before a call, short of sending it. */
    Uni<ListedTool> prepare(Access access, String tool);

    /** Sends the call once. A tool that says it failed has answered, and gives a result like any other. */
    Uni<ToolCallResult> call(Access access, Invocation invocation);

    /** Tells a server that waits for the round with this state that none will come. */
    default Uni<Void> giveUp(Access access, String state) {
        return Uni.createFrom().voidItem();
    }
}
