package io.rookery.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Takes an instance through {@code ./rookery backup} and {@code restore}. */
public final class Backups {
    private static final int SERVERS_VERSION = 17;

    private final Stack stack;
    private final Path dump;
    private final Path key;

    public Backups(Stack stack) {
        String version = Programs.run("", "pg_dump", "--version").output().replaceFirst("(?s)\\D*(\\d+).*", "$1");
        if (Integer.parseInt(version) < SERVERS_VERSION) {
            Programs.skipWithout("pg_dump " + SERVERS_VERSION);
        }
        this.stack = stack;
        this.dump = stack.data().resolve("whole.dump");
        this.key = stack.data().resolve("kept.key");
    }

    public void take() {
        assertThat(succeeds("backup", dump.toString())).contains("encryption.key");
        assertThat(RefusalsTest.refusalOf(command("backup", dump.toString()))).contains("replaces nothing");
    }

    /** Gives what the operator is told, and leaves the instance down. */
    public String loseEverythingAndRestore() throws IOException {
        stack.stop();
        assertThat(stack.status().processes()).isEmpty();
        Files.move(stack.data().resolve("encryption.key"), key);
        Programs.run(
                "",
                "rm",
                "-r",
                stack.data().resolve("postgresql").toString(),
                stack.data().resolve("kafka").toString());
        byte[] whole = Files.readAllBytes(dump);
        Path cut = Files.write(stack.data().resolve("cut.dump"), Arrays.copyOf(whole, whole.length - 200));

        assertThat(RefusalsTest.refusalOf(command("restore", dump.toString()))).contains("--encryption-key");
        assertThat(Programs.run("", command("restore", cut.toString(), "--encryption-key", key.toString()))
                        .errors())
                .contains("nothing has been restored");
        return succeeds("restore", dump.toString(), "--encryption-key", key.toString());
    }

    public List<UUID> heldRuns() {
        return stack.admin().get("/api/v1/restored-runs").ok().json().findValuesAsText("run").stream()
                .map(UUID::fromString)
                .toList();
    }

    public JsonNode decide(String how, Map<String, ?> choice) {
        return stack.admin().post("/api/v1/restored-runs/" + how, choice).ok().json();
    }

    private String succeeds(String verb, String... arguments) {
        Programs.Result result = Programs.run("", command(verb, arguments));
        assertThat(result.status()).as(result.output() + result.errors()).isZero();
        return result.output();
    }

    private ProcessBuilder command(String verb, String... arguments) {
        ProcessBuilder command = stack.command(verb, arguments);
        command.command().addAll(List.of("--env-file", stack.envFile().toString()));
        return command;
    }
}
