package io.rookery.system.recovery;

import io.rookery.system.audit.Strangers;
import io.rookery.system.doors.Outages;
import io.rookery.system.evals.EvalRecovery;
import io.rookery.system.mail.MailRecovery;
import io.rookery.system.observability.Measures;
import io.rookery.system.observability.Observed;
import io.rookery.system.observability.Traces;
import io.rookery.system.support.OwnStack;
import io.rookery.system.support.Stack;
import io.rookery.system.tools.CallRecords;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestClassOrder;

/** The tests that kill single processes take turns on one stack. Those that leave one down come last, to save its start. */
@OwnStack
@Order(OwnStack.LONGEST)
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
class CrashesTest {
    @AutoClose
    private static Stack stack;

    @AutoClose
    private static Observed observed;

    @BeforeAll
    static void start() {
        observed = new Observed();
        stack = observed.setUp(Stack.named("crashes"))
                .replicas("mcp-bridge", 2)
                .withEvals()
                .environment("ROOKERY_RETENTION_PERIOD", "5s")
                .environment("ROOKERY_DEFAULT_PROJECT", Outages.DEFAULT_PROJECT)
                .start();
    }

    @Nested
    @Order(-1)
    class Metrics extends Measures {
        Metrics() {
            super(stack, observed);
        }
    }

    @Nested
    @Order(0)
    class Evals extends EvalRecovery {
        Evals() {
            super(stack);
        }
    }

    @Nested
    @Order(1)
    class Audit extends Strangers {
        Audit() {
            super(stack);
        }
    }

    @Nested
    @Order(2)
    class Engine extends CrashBetweenWrites {
        Engine() {
            super(stack);
        }

        @BeforeAll
        static void shareTheCrash() {
            observed.beginTracedRun(stack);
        }
    }

    @Nested
    @Order(3)
    class Tracing extends Traces {
        Tracing() {
            super(stack, observed);
        }
    }

    @Nested
    @Order(4)
    class Bridge extends CallRecords {
        Bridge() {
            super(stack);
        }
    }

    @Nested
    @Order(5)
    class Mail extends MailRecovery {
        Mail() {
            super(stack);
        }
    }

    @Nested
    @Order(6)
    class Gateway extends Outages {
        Gateway() {
            super(stack.withKafka());
        }
    }
}
