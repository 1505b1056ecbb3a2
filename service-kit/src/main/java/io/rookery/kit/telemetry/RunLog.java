package io.rookery.kit.telemetry;

import io.rookery.contracts.trace.TraceParent;
import io.vertx.core.Vertx;
import io.vertx.core.impl.ContextInternal;
import java.util.UUID;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/** Gives a line of the log the ids by which it is looked for, as fields of its JSON. */
public final class RunLog {
    private static final String RUN = "run_id";
    private static final String TRACE = "trace_id";

    private RunLog() {}

    public static void about(UUID run, Runnable logging) {
        about(run, null, logging);
    }

    public static void about(UUID run, @Nullable TraceParent trace, Runnable logging) {
        // On an event loop Quarkus keeps the fields in a duplicated context, and forgets them at once if there is none.
        if (Vertx.currentContext() instanceof ContextInternal context) {
            context.duplicate().dispatch(() -> withFields(run, trace, logging));
        } else {
            withFields(run, trace, logging);
        }
    }

    private static void withFields(UUID run, @Nullable TraceParent trace, Runnable logging) {
        MDC.put(RUN, run.toString());
        if (trace != null) {
            MDC.put(TRACE, trace.trace());
        }
        try {
            logging.run();
        } finally {

            MDC.remove(RUN);
            MDC.remove(TRACE);
        }
    }
}
