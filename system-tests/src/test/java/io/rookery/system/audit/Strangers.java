package io.rookery.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.Stack;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Needs a gateway that has refused nobody: on the shared one, other tests use up the minute's records for strangers. */
public abstract class Strangers {
    private final Stack stack;

    protected Strangers(Stack stack) {
        this.stack = stack;
    }

    @Test
    void aWrongKeyIsRecordedWithoutTheKey() {
        stack.api("rk_mistaken").get("/api/v1/projects").problem(401);

        assertThat(Records.await(stack.admin().under("/api/v1"), "action=credential.refused", 1))
                .singleElement()
                .hasToString("anonymous credential.refused GET /api/v1/projects")
                .returns(Map.of("address", "127.0.0.1"), Records.Entry::details);
    }
}
