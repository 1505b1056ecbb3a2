package io.rookery.system.widget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.system.support.Api;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.Unchecked;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A project with a widget, and the ways in which a site and its visitors use it. */
final class Storefront implements AutoCloseable {
    static final String ORIGIN = "https://shop.example";
    static final String PATH = "/api/v1/widget";

    final Stack stack = Stack.shared();
    final ScriptedModel model = ScriptedModel.echoing();
    final TestProject project;
    final JsonNode widget;

    /** The file must have the agent {@code desk}. */
    Storefront(String file, Map<String, ?> settings) {
        project = TestProject.create(model, file);
        widget = project.admin().post("/widgets", request(settings)).expect(201).json();
    }

    static Map<String, Object> request(Map<String, ?> settings) {
        Map<String, Object> request =
                new HashMap<>(Map.of("name", "site", "agent", "desk", "origins", List.of(ORIGIN)));
        request.putAll(settings);
        return request;
    }

    String credential(String name) {
        return widget.required(name).asText();
    }

    Api page() {
        return stack.api(credential("key")).under(PATH);
    }

    Api administration() {
        return stack.api(credential("adminKey")).under(PATH + "/admin");
    }

    String newSecret() {
        return page().post("/visitors", null).ok().json().required("secret").asText();
    }

    Api visitor(String secretOrToken) {
        return page().with("X-Rookery-Visitor", secretOrToken).under("/conversation");
    }

    Api anonymous() {
        return visitor(newSecret());
    }

    /** It lasts ten minutes unless the claims say otherwise. */
    String token(Map<String, ?> claims) {
        Map<String, Object> all = new HashMap<>(Map.of("exp", Instant.now().getEpochSecond() + 600));
        all.putAll(claims);
        return jwt("HS256", all, credential("signingSecret"));
    }

    JsonNode revoke(String credential) {
        return project.admin()
                .post("/widgets/site/revoke", Map.of("credential", credential))
                .ok()
                .json();
    }

    static String jwt(String algorithm, Map<String, ?> claims, String secret) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String signed = base64.encodeToString(Json.bytes(Map.of("alg", algorithm))) + "."
                + base64.encodeToString(Json.bytes(claims));
        return Unchecked.get(() -> {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return signed + "."
                    + (algorithm.equals("none") ? "" : base64.encodeToString(mac.doFinal(signed.getBytes(UTF_8))));
        });
    }

    /** The streamed answer. */
    static String say(Api visitor, String text) {
        return textOf(visitor.stream("/messages", Map.of("text", text)));
    }

    static String textOf(EventStream stream) {
        stream.awaitEnd();
        assertThat(stream.names()).as(stream.body()).endsWith("end").isSubsetOf("text", "end");
        return stream.named("text").stream().map(event -> event.field("text")).collect(Collectors.joining());
    }

    static List<String> linesOf(Api visitor) {
        return visitor.get("").ok().json().required("messages").findValuesAsText("text");
    }

    @Override
    public void close() {
        model.close();
    }
}
