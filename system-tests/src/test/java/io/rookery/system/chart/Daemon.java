package io.rookery.system.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.Await;
import io.rookery.system.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;

/** A program that a test keeps running, and that cannot outlive the tests. */
final class Daemon implements AutoCloseable {

    private final Process process;
    private final Path log;
    private final Thread cleanUp;

    Daemon(ProcessBuilder builder, Path log) {
        this.log = log;
        process = Unchecked.get(() ->
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start());
        cleanUp = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(cleanUp);
    }

    /** Fails at once, with its log, if the program ends instead. */
    void await(String description, Callable<Boolean> condition) {
        Await.until(description + "; see " + log, Duration.ofMinutes(3), () -> !process.isAlive() || condition.call());
        assertThat(process.isAlive())
                .as(() -> "It ended:\n" + Unchecked.get(() -> Files.readString(log)))
                .isTrue();
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(cleanUp);
        process.destroyForcibly().onExit().join();
    }
}
