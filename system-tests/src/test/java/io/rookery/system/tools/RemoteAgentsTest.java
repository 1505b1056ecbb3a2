package io.rookery.system.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Gate;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** One project delegates to another over A2A. */
class RemoteAgentsTest {
    @AutoClose
    private final Gate gate = new Gate();

    @AutoClose
    private final ScriptedModel model = ScriptedModel.answering(
            call -> call.input().equals("Think") ? Reply.held(gate) : Reply.text("Done: " + call.input()));

    private final TestProject remote = TestProject.create(model, "agents: {desk: {expose: [a2a]}}");
    private final String key = remote.key("partner");

    @AutoClose
    private final Clerk clerk = new Clerk(
            Stack.shared(),
            "protocol: a2a, url: '%s/a2a/%s/desk', headers: {Authorization: 'Bearer %s'}"
                    .formatted(Stack.shared().url(), remote.name(), key),
            "delegates: [shop]");

    @Test
    void aTaskIsFollowedToItsEndOrCancelledWithItsRun() {
        assertThat(clerk.call("delegate_to_shop {'task': 'Count'}")).isEqualTo("Done: Count");

        try (EventStream run = clerk.ann.stream("/runs", Map.of("input", "delegate_to_shop {'task': 'Think'}"))) {
            gate.awaitArrivals(1);
            clerk.ann
                    .post("/runs/" + run.await("run.accepted").field("run") + "/cancel", null)
                    .ok();
        }

        Api partner = Stack.shared().api(key).under(remote.path());
        Await.until(
                "the remote task to be cancelled",
                () -> partner.get("/runs")
                        .ok()
                        .json()
                        .findValuesAsText("status")
                        .contains("cancelled"));
    }
}
