package io.rookery.runtime.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rookery.contracts.http.ProblemException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The symmetric signature of Standard Webhooks. */
public final class Signature {
    private static final String ALGORITHM = "HmacSHA256";
    private static final String BASE64_PREFIX = "whsec_";

    private Signature() {}

    /** The value of the header {@code webhook-signature}. */
    static String of(String secret, String id, long timestamp, String body) {
        return of(secret, id, timestamp, body.getBytes(UTF_8));
    }

    /** Whether one of the header's signatures is right. A sender that is changing its secret sends several. */
    public static boolean isAmong(String header, String secret, String id, long timestamp, byte[] body) {
        byte[] expected = of(secret, id, timestamp, body).getBytes(UTF_8);
        return Stream.of(header.split(" ", -1))
                .anyMatch(given -> MessageDigest.isEqual(expected, given.getBytes(UTF_8)));
    }

    private static String of(String secret, String id, long timestamp, byte[] body) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(keyOf(secret.strip()));
            mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
            byte[] signed = mac.doFinal(body);
            return "v1," + Base64.getEncoder().encodeToString(signed);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has " + ALGORITHM, e);
        }
    }

    private static SecretKeySpec keyOf(String secret) {
        try {
            byte[] key = secret.startsWith(BASE64_PREFIX)
                    ? Base64.getDecoder().decode(secret.substring(BASE64_PREFIX.length()))
                    : secret.getBytes(UTF_8);
            return new SecretKeySpec(key, ALGORITHM);
        } catch (IllegalArgumentException quotingTheSecret) {
            throw ProblemException.invalid(
                    "The webhook's secret is empty, or is not base64 after " + BASE64_PREFIX + ".");
        }
    }
}
