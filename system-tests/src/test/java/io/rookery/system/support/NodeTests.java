package io.rookery.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs a file of {@code system-tests/clients}, where other people's clients are put to work. */
public final class NodeTests {
    private static final Path FOLDER = Stack.CHECKOUT.resolve("system-tests/clients");

    private NodeTests() {}

    public static void run(String file, Map<String, String> environment) {
        ProcessBuilder node = command("--test-reporter=spec", file);
        node.environment().putAll(environment);
        Programs.Result result = Programs.run("", node);
        assertThat(result.status())
                .as("%s said:%n%s%s", file, result.output(), result.errors())
                .isZero();
    }

    /** Node in that folder, with an empty environment. */
    public static ProcessBuilder command(String... arguments) {
        ProcessBuilder node = new ProcessBuilder(Programs.require("node").toString()).directory(FOLDER.toFile());
        node.command().addAll(List.of(arguments));
        node.environment().clear();
        install();
        return node;
    }

    private static synchronized void install() {
        if (FOLDER.resolve("node_modules/.package-lock.json").toFile().lastModified()
                < FOLDER.resolve("package-lock.json").toFile().lastModified()) {
            Programs.Result result = Programs.run("", new ProcessBuilder("npm", "ci").directory(FOLDER.toFile()));
            assertThat(result.status()).as(result.errors()).isZero();
        }
    }
}
