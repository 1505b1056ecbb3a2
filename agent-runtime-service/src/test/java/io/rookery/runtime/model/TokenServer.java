package io.rookery.runtime.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;

/** Google's token endpoint on loopback. It checks each assertion with the JDK alone, and numbers its tokens. */
final class TokenServer {

    static final String EMAIL = "agents@acme.iam.gserviceaccount.com";
    static final KeyPair KEYS = newKeys();

    final AtomicInteger requests = new AtomicInteger();
    final AtomicInteger outages = new AtomicInteger();
    volatile int lifetimeSeconds = 3599;

    private final HttpServer server;

    TokenServer(Vertx vertx) {
        server = vertx.createHttpServer()
                .requestHandler(request -> request.setExpectMultipart(true).endHandler(ignored -> answer(request)))
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    ObjectNode account(KeyPair keys) {
        String key = Base64.getMimeEncoder(64, new byte[] {'\n'})
                .encodeToString(keys.getPrivate().getEncoded());
        return Json.object()
                .put("type", "service_account")
                .put("project_id", "acme")
                .put("private_key_id", "key-1")
                .put("private_key", "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n")
                .put("client_email", EMAIL)
                .put("token_uri", "http://127.0.0.1:" + server.actualPort() + "/token");
    }

    void close() {
        server.close().toCompletionStage().toCompletableFuture().join();
    }

    static KeyPair newKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private void answer(HttpServerRequest request) {
        int number = requests.incrementAndGet();
        if (outages.getAndDecrement() > 0) {
            request.response().setStatusCode(503).end();
        } else if (request.getFormAttribute("grant_type").equals("urn:ietf:params:oauth:grant-type:jwt-bearer")
                && isValid(request.getFormAttribute("assertion").split("\\.", -1))) {
            request.response()
                    .end(Json.object()
                            .put("access_token", "ya29.token-" + number)
                            .put("expires_in", lifetimeSeconds)
                            .toPrettyString());
        } else {
            request.response()
                    .setStatusCode(400)
                    .end(Wire.quoted("{'error':'invalid_grant','error_description':'Invalid JWT Signature.'}"));
        }
    }

    private static boolean isValid(String[] jwt) {
        Base64.Decoder base64 = Base64.getUrlDecoder();
        JsonNode claims = Json.read(base64.decode(jwt[1]), JsonNode.class);
        long issued = claims.path("iat").asLong();
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initVerify(KEYS.getPublic());
            signature.update((jwt[0] + "." + jwt[1]).getBytes(UTF_8));
            return signature.verify(base64.decode(jwt[2]))
                    && Json.read(base64.decode(jwt[0]), JsonNode.class)
                            .equals(Wire.json("{'alg':'RS256','typ':'JWT','kid':'key-1'}"))
                    && claims.path("iss").asText().equals(EMAIL)
                    && claims.path("aud").asText().equals("https://oauth2.googleapis.com/token")
                    && claims.path("scope").asText().equals("https://www.googleapis.com/auth/cloud-platform")
                    && Math.abs(issued - Instant.now().getEpochSecond()) < 300
                    && claims.path("exp").asLong() == issued + 3600;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
