package io.rookery.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Assumptions;

/** Outside programs that tests use. {@code .ci/run} installs them. */
public final class Programs {
    private static final Duration DEADLINE = Duration.ofMinutes(4);

    public record Result(int status, String output, String errors) {}

    private Programs() {}

    /** Skips the test if the program is missing; with {@code CI=true}, fails it. */
    public static Path require(String program) {
        Optional<Path> found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> Path.of(directory, program))
                .filter(Files::isExecutable)
                .findFirst();
        if (found.isEmpty()) {
            skipWithout(program);
        }
        return found.orElseThrow();
    }

    public static void skipWithout(String program) {
        if ("true".equals(System.getenv("CI"))) {
            throw new AssertionError(program + " is not installed, and with CI=true no test may be skipped");
        }
        System.out.println("Skipped: " + callingTest() + ", because " + program + " is not installed.");
        Assumptions.abort(program + " is not installed");
    }

    /** Runs a program to its end, with {@code input} as its standard input. */
    public static Result run(String input, String... command) {
        require(command[0]);
        return run(input, new ProcessBuilder(command));
    }

    public static Result run(String input, ProcessBuilder builder) {
        return run(input, builder, DEADLINE);
    }

    public static Result run(String input, ProcessBuilder builder, Duration deadline) {
        return Unchecked.get(() -> {
            Path output = Files.createTempFile("rookery", ".out");
            Path errors = Files.createTempFile("rookery", ".err");
            Process process = builder.redirectOutput(output.toFile())
                    .redirectError(errors.toFile())
                    .start();
            try {
                try (OutputStream standardInput = process.getOutputStream()) {
                    standardInput.write(input.getBytes(UTF_8));
                }
                if (!process.waitFor(deadline.toSeconds(), TimeUnit.SECONDS)) {
                    throw new AssertionError(
                            builder.command() + " did not end: " + Files.readString(output) + Files.readString(errors));
                }
                return new Result(process.exitValue(), Files.readString(output), Files.readString(errors));
            } finally {
                process.destroy();
                Files.delete(output);
                Files.delete(errors);
            }
        });
    }

    private static String callingTest() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().endsWith("Test"))
                        .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                        .findFirst()
                        .orElse("a test"));
    }
}
