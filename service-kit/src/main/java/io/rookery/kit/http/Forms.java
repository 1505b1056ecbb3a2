package io.rookery.kit.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes what OAuth's endpoints read. */
public final class Forms {
    public static final String MEDIA_TYPE = "application/x-www-form-urlencoded";

    private Forms() {}

    /** For a body or a query. A field that is empty is left out. */
    public static String encode(Map<String, String> fields) {
        return fields.entrySet().stream()
                .filter(field -> !field.getValue().isEmpty())
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    /** A client's {@code Authorization} header, whose two parts RFC 6749 has encoded as a form's. */
    public static String basic(String id, String secret) {
        String pair = URLEncoder.encode(id, UTF_8) + ":" + URLEncoder.encode(secret, UTF_8);
        return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    }
}
