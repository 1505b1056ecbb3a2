package io.rookery.system.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.Programs;
import io.rookery.system.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A certificate authority of a test's own, with one server's certificate. All three files are PEM. */
public record Authority(Path root, Path certificate, Path key) {

    public static Authority forServer(Path parent, String name) {
        Path home = Unchecked.get(() -> Files.createTempDirectory(parent, "authority"));
        Authority made = new Authority(home.resolve("ca.crt"), home.resolve("tls.crt"), home.resolve("tls.key"));
        Path rootKey = home.resolve("ca.key");
        issue(home.getFileName().toString(), made.root, rootKey);
        issue(
                name,
                made.certificate,
                made.key,
                "-CA",
                made.root.toString(),
                "-CAkey",
                rootKey.toString(),
                "-addext",
                "basicConstraints=CA:false",
                "-addext",
                "subjectAltName=DNS:" + name);
        return made;
    }

    public String rootText() {
        return Unchecked.get(() -> Files.readString(root));
    }

    private static void issue(String name, Path certificate, Path key, String... more) {
        Programs.Result result = Programs.run(
                "",
                Stream.of(
                                "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
                                        .split(" "),
                                new String[] {
                                    "-subj", "/CN=" + name, "-out", certificate.toString(), "-keyout", key.toString()
                                },
                                more)
                        .flatMap(Stream::of)
                        .toArray(String[]::new));
        assertThat(result.status()).as(result.errors()).isZero();
    }
}
