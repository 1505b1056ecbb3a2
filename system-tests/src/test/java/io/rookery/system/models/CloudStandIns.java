package io.rookery.system.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rookery.system.support.Unchecked;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** What the clouds check and how they frame a reply, written apart from the runtime's code. */
final class CloudStandIns {

    private static final Pattern AWS_AUTHORIZATION =
            Pattern.compile("AWS4-HMAC-SHA256 Credential=\\w+/(\\S+), SignedHeaders=(\\S+), Signature=(\\w+)");

    private CloudStandIns() {}

    /** Signs what was received again, as AWS does. */
    static boolean isSignedWith(String secret, HttpServerRequest request, String body) {
        Matcher given = AWS_AUTHORIZATION.matcher(request.getHeader("authorization"));
        if (!given.matches()) {
            return false;
        }
        StringBuilder canonical = new StringBuilder("POST\n" + request.path().replace("%", "%25") + "\n\n");
        for (String name : given.group(2).split(";", -1)) {
            canonical.append(name + ":" + request.getHeader(name) + "\n");
        }
        canonical.append("\n" + given.group(2) + "\n" + sha256(body));
        byte[] key = ("AWS4" + secret).getBytes(UTF_8);
        for (String part : given.group(1).split("/", -1)) {
            key = hmac(key, part);
        }
        String signed = "AWS4-HMAC-SHA256\n" + request.getHeader("x-amz-date") + "\n" + given.group(1) + "\n"
                + sha256(canonical.toString());
        return HexFormat.of().formatHex(hmac(key, signed)).equals(given.group(3));
    }

    /** Each line is the type of an event, a space, and its JSON with single quotes. */
    static Buffer eventStream(String lines) {
        Buffer stream = Buffer.buffer();
        lines.lines().map(line -> line.replace('\'', '"').split(" ", 2)).forEach(event -> {
            Buffer headers = header(":message-type", "event").appendBuffer(header(":event-type", event[0]));
            Buffer payload = Buffer.buffer(event[1]);
            Buffer prelude = Buffer.buffer()
                    .appendInt(16 + headers.length() + payload.length())
                    .appendInt(headers.length());
            stream.appendBuffer(
                    withChecksum(withChecksum(prelude).appendBuffer(headers).appendBuffer(payload)));
        });
        return stream;
    }

    static KeyPair newKeys() {
        return Unchecked.get(() -> {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return generator.generateKeyPair();
        });
    }

    static boolean isSignedWith(PublicKey key, String jwt) {
        int lastDot = jwt.lastIndexOf('.');
        return Unchecked.get(() -> {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initVerify(key);
            signature.update(jwt.substring(0, lastDot).getBytes(UTF_8));
            return signature.verify(Base64.getUrlDecoder().decode(jwt.substring(lastDot + 1)));
        });
    }

    private static Buffer header(String name, String value) {
        return Buffer.buffer()
                .appendByte((byte) name.length())
                .appendString(name)
                .appendByte((byte) 7)
                .appendShort((short) value.length())
                .appendString(value);
    }

    private static Buffer withChecksum(Buffer bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes.getBytes());
        return bytes.appendInt((int) checksum.getValue());
    }

    private static String sha256(String text) {
        return Unchecked.get(() ->
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8))));
    }

    private static byte[] hmac(byte[] key, String text) {
        return Unchecked.get(() -> {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return mac.doFinal(text.getBytes(UTF_8));
        });
    }
}
