package io.rookery.system.evals;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Stack;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    @AutoClose
    private final Shop shop = new Shop();

    @TempDir
    Path folder;

    @Test
    void aSheetFailsTheBuildAMendedSuitePassesAndAnInterruptionCancels() throws Exception {
        Path sheet = Files.writeString(folder.resolve("core.csv"), """
                Question;Expected;Owner
                Café;Café;Ann
                call refund {"amount": 5};Refunded;Bob
                """);
        Path report = folder.resolve("reports/evals.xml");
        ProcessBuilder asEditor = eval("--file", sheet.toString(), "--junit", report.toString());
        asEditor.environment().put("ROOKERY_URL", Stack.shared().url());
        asEditor.environment().put("ROOKERY_KEY", shop.project.key("ci", "editor"));

        Programs.Result failed = Programs.run("", asEditor);

        assertThat(failed.status()).as(failed.errors()).isEqualTo(1);
        assertThat(failed.errors())
                .contains("Warning: row 1", "Owner", "Saved core")
                .doesNotContain("\u001b");
        assertThat(failed.output())
                .containsPattern("passed +1.00 +Café")
                .contains("Case 2 had no recording for", "1 passed, 1 failed", "NOT PASSED");
        assertThat(report).content().contains("tests=\"2\" failures=\"1\"", "No recording");

        shop.owner
                .put(
                        "/evals/core",
                        Shop.yaml("{gate: {minScore: 0.5}, cases: [{input: A, expected: A}, {input: B, expected: C}]}"))
                .ok();
        shop.editor.put("/evals/empty", Shop.yaml("{cases: []}")).ok();
        int draft = shop.draft("Assist.");

        Programs.Result passed = Programs.run("", eval("--json", "--revision", Integer.toString(draft)));

        assertThat(passed.status()).as(passed.errors()).isZero();
        assertThat(Json.read(passed.output(), JsonNode.class).path("runs"))
                .singleElement()
                .satisfies(run -> {
                    assertThat(run.path("revision").asInt()).isEqualTo(draft);
                    assertThat(run.at("/verdict/passed").asBoolean()).isTrue();
                });

        shop.editor
                .put("/evals/slow", Shop.yaml("[{input: hold, expected: Held}]"))
                .ok();
        Process waiting = eval("slow").start();
        try {
            shop.gate.awaitArrivals(1);
        } finally {
            // TERM takes the same way out as Ctrl-C, which a process that was started in the background ignores.
            waiting.toHandle().destroy();
        }

        assertThat(waiting.waitFor(1, TimeUnit.MINUTES)).isTrue();
        assertThat(waiting.exitValue()).isNotZero();
        assertThat(shop.editor
                        .get("/evals/slow/runs")
                        .ok()
                        .json()
                        .at("/items/0/status")
                        .asText())
                .isEqualTo("cancelled");
    }

    private ProcessBuilder eval(String... arguments) {
        ProcessBuilder command = Stack.shared().command("eval", shop.project.name());
        command.command().addAll(List.of(arguments));
        command.environment().put("XDG_CONFIG_HOME", folder.toString());
        return command;
    }
}
