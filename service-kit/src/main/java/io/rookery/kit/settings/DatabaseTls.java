package io.rookery.kit.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Gives {@code sslmode} and {@code sslrootcert} in the database's URL the meaning that they have for {@code psql}, in
 * both clients. JDBC reads them itself. The reactive client would send the second to the server as a setting.
 */
final class DatabaseTls {

    private static final String REACTIVE = "quarkus.datasource.reactive.";
    private static final String MODE = "sslmode=";
    private static final String ROOTS = "sslrootcert=";

    private DatabaseTls() {}

    static Map<String, String> settingsFor(String url) {
        String[] parts = url.split("\\?", 2);
        List<String> options = parts.length == 1 ? List.of() : List.of(parts[1].split("&"));
        Optional<String> roots = valueOf(options, ROOTS);
        String mode = valueOf(options, MODE).orElse("");
        if (mode.isEmpty()) {
            if (roots.isPresent()) {
                throw new IllegalArgumentException("ROOKERY_DATABASE_URL has sslrootcert: add sslmode=verify-full.");
            }
            return Map.of();
        }
        String others = options.stream()
                .filter(option -> !option.startsWith(MODE) && !option.startsWith(ROOTS))
                .collect(Collectors.joining("&"));
        Map<String, String> settings = new HashMap<>();
        settings.put(REACTIVE + "url", others.isEmpty() ? parts[0] : parts[0] + "?" + others);
        switch (mode) {
            case "disable", "allow", "prefer", "require" -> {
                settings.put(REACTIVE + "postgresql.ssl-mode", mode);
                settings.put(REACTIVE + "trust-all", "true");
            }
            case "verify-ca", "verify-full" -> {
                // This client verifies whenever it is not told to trust all. Its own two modes of these names differ
                // only in refusing Java's trusted certificates.
                settings.put(REACTIVE + "postgresql.ssl-mode", "require");
                settings.put(
                        REACTIVE + "hostname-verification-algorithm", mode.equals("verify-full") ? "HTTPS" : "NONE");
                settings.putAll(roots.map(DatabaseTls::trusting).orElseGet(DatabaseTls::trustingAsJavaDoes));
            }
            default ->
                throw new IllegalArgumentException("ROOKERY_DATABASE_URL has sslmode=" + mode
                        + ". It takes disable, allow, prefer, require, verify-ca or verify-full.");
        }
        return settings;
    }

    private static Map<String, String> trusting(String file) {
        return Map.of(REACTIVE + "trust-certificate-pem", "true", REACTIVE + "trust-certificate-pem.certs", file);
    }

    private static Map<String, String> trustingAsJavaDoes() {
        return Map.of(
                "quarkus.datasource.jdbc.additional-jdbc-properties.sslfactory",
                "org.postgresql.ssl.DefaultJavaSSLFactory");
    }

    private static Optional<String> valueOf(List<String> options, String start) {
        return options.stream()
                .filter(option -> option.startsWith(start))
                .map(option -> URLDecoder.decode(option.substring(start.length()), UTF_8))
                .findFirst();
    }
}
