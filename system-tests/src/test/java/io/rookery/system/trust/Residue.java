package io.rookery.system.trust;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.rookery.system.support.Stack;
import io.rookery.system.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that an instance has written down, as text. */
final class Residue {
    private Residue() {}

    static String tables(Stack stack) {
        return stack
                .query(
                        "select schemaname || '.' || tablename from pg_tables where schemaname in ('config', 'runtime', 'bridge', 'eval')")
                .stream()
                .flatMap(table -> stack.query("select whole::text from " + table + " whole").stream())
                .collect(Collectors.joining("\n"));
    }

    /** The broker's own files, so that no topic is missed. Records are not compressed. */
    static String topics(Stack stack) {
        return logsIn(stack.data().resolve("kafka"));
    }

    static String logs(Stack stack) {
        return logsIn(stack.data().resolve("logs"));
    }

    private static String logsIn(Path directory) {
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.walk(directory)) {
                return files.filter(file -> file.toString().endsWith(".log"))
                        .map(file -> Unchecked.get(() -> Files.readString(file, ISO_8859_1)))
                        .collect(Collectors.joining("\n"));
            }
        });
    }
}
