package io.rookery.kit.loop;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.concurrent.Executor;

/** Keeps work on the event loop that it began on. */
public final class Contexts {
    private Contexts() {}

    /** Runs each task on the context, after what is waiting there. */
    public static Executor inTurn(Context context) {
        return task -> context.runOnContext(ignored -> task.run());
    }

    /** Runs each task on the context, at once if that is where we are. */
    public static Executor soonest(Context context) {
        return task -> {
            if (context.equals(Vertx.currentContext())) {
                task.run();
            } else {
                inTurn(context).execute(task);
            }
        };
    }
}
