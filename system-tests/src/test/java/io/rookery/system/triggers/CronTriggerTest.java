package io.rookery.system.triggers;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.trigger.TriggerState;
import io.rookery.system.support.Await;
import io.rookery.system.support.Gate;
import io.rookery.system.support.Reply;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.TestProject;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a kill does to a schedule is in {@code TwoReplicas}. */
class CronTriggerTest {
    private static final String FILE = """
            agents: {reporter: {}}
            budgets: [{per: month, tokens: 5000}]
            triggers:
              often:
                cron: {schedule: "* * * * * *", timeZone: Asia/Kolkata, overlap: skip}
                input: "It is {tick.time}"
            """;

    @AutoClose
    private final Gate gate = new Gate();

    @AutoClose
    private final ScriptedModel model =
            ScriptedModel.answering(call -> Reply.held(gate).thenText("Done").withUsage(5000, 1));

    @Test
    void ticksAreSkippedWhileARunGoesOnAndSpendTheProjectsBudget() {
        TestProject project = TestProject.create(model, FILE);
        Triggers triggers = new Triggers(project);
        try {
            gate.awaitArrivals(1);
            TriggerState state = triggers.await(
                    "often",
                    "a tick to be skipped",
                    often -> often.recent().get(0).status().equals("skipped"));

            assertThat(state.recent().get(0).error().code()).isEqualTo("overlap");
            assertThat(state.nextTick())
                    .isAfter(Instant.parse(state.recent().get(0).id()));
            assertThat(triggers.runsOf("often")).hasSize(1);
            assertThat(model.calls().get(0).input()).matches("It is [\\d-]+T[\\d:]+\\+05:30");

            gate.open();
            Await.until(
                    "the next run to be held by the budget",
                    () -> project.admin()
                                    .get("/backlog")
                                    .json()
                                    .path("postponedTasks")
                                    .asInt()
                            == 1);
            assertThat(model.calls()).hasSize(1);
        } finally {
            project.admin().delete("").ok();
        }
    }
}
