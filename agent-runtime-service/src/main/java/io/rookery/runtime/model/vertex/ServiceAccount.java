package io.rookery.runtime.model.vertex;

import static io.rookery.runtime.model.dialect.ReplyReader.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.model.failure.AttemptFailure;
import io.rookery.runtime.model.failure.FailureCode;
import io.rookery.runtime.model.failure.Lenient;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.interfaces.RSAPrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import org.jose4j.jws.AlgorithmIdentifiers;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.lang.JoseException;

/** The JSON key of a Google service account. No message quotes any of it. */
record ServiceAccount(String email, String project, String keyId, String privateKey, String tokenUrl) {

    /** The audience of every assertion, also when a private endpoint stands in between. */
    private static final String GOOGLE_TOKEN_URL = "https://oauth2.googleapis.com/token";

    private static final String SCOPE = "https://www.googleapis.com/auth/cloud-platform";
    private static final Duration LIFETIME = Duration.ofHours(1);

    /** Signing with a much longer key would take seconds. */
    private static final int MAX_KEY_BITS = 4096;

    static ServiceAccount read(String json) {
        JsonNode key = Lenient.parse(json);
        // Google's other kinds of credential file have their reader run programs, read files or ask a metadata server.
        if (!text(key, "type").equals("service_account")
                || text(key, "client_email").isBlank()) {
            throw unusable("is not the JSON key of a service account, with its type and client_email");
        }
        String tokenUrl = key.has("token_uri") ? text(key, "token_uri") : GOOGLE_TOKEN_URL;
        if (!isHttp(tokenUrl)) {
            throw unusable("has a token_uri that is not an http or https address");
        }
        return new ServiceAccount(
                text(key, "client_email"),
                text(key, "project_id"),
                text(key, "private_key_id"),
                text(key, "private_key"),
                tokenUrl);
    }

    /** The signed JWT that is exchanged for an access token. It takes milliseconds, so keep it off an event loop. */
    String assertion(Instant now) {
        JsonWebSignature jwt = new JsonWebSignature();
        jwt.setAlgorithmHeaderValue(AlgorithmIdentifiers.RSA_USING_SHA256);
        jwt.setHeader("typ", "JWT");
        if (!keyId.isEmpty()) {
            jwt.setKeyIdHeaderValue(keyId);
        }
        jwt.setPayload(Json.write(Json.object()
                .put("iss", email)
                .put("aud", GOOGLE_TOKEN_URL)
                .put("scope", SCOPE)
                .put("iat", now.getEpochSecond())
                .put("exp", now.plus(LIFETIME).getEpochSecond())));
        try {
            jwt.setKey(signingKey());
            return jwt.getCompactSerialization();
        } catch (GeneralSecurityException | JoseException | IllegalArgumentException broken) {
            throw unusable("has no private_key in PKCS #8 that is an RSA key of 2048 to 4096 bits");
        }
    }

    /** Leaves out the credentials. */
    @Override
    public String toString() {
        return "ServiceAccount";
    }

    private RSAPrivateKey signingKey() throws GeneralSecurityException {
        byte[] encoded = Base64.getDecoder().decode(privateKey.replaceAll("-----(BEGIN|END) PRIVATE KEY-----|\\s", ""));
        RSAPrivateKey key =
                (RSAPrivateKey) KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(encoded));
        if (key.getModulus().bitLength() > MAX_KEY_BITS) {
            throw new GeneralSecurityException("The key is too long");
        }
        return key;
    }

    private static boolean isHttp(String url) {
        try {
            return url.matches("https?://.+") && new URI(url).getRawAuthority() != null;
        } catch (URISyntaxException malformed) {
            return false;
        }
    }

    private static AttemptFailure unusable(String fault) {
        return AttemptFailure.lasting(FailureCode.MODEL_NOT_CONFIGURED, "The provider's service account " + fault + ".")
                .turnedAway();
    }
}
