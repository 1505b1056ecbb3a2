package io.rookery.system.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.http.Problem;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Programs that bring a bearer token. */
abstract class BearerTokens extends WithProvider {
    BearerTokens(Stack stack, MockProvider provider) {
        super(stack, provider);
    }

    @Test
    void theFirstTokenMakesAUserWhomLaterOnesFindAgain() {
        String email = subject + "@example.com";
        JsonNode first = me(person(Map.of("name", "Ann", "email", email, "email_verified", true)));
        JsonNode later = me(person(Map.of(
                "name",
                "Ann Lee",
                "email",
                email,
                "email_verified",
                true,
                "groups",
                List.of(team),
                "realm_access",
                Map.of("roles", List.of("clerks")))));

        assertThat(first.path("administrator").asBoolean()).isFalse();
        assertThat(later.path("id")).isEqualTo(first.path("id"));
        assertThat(texts(later.path("groups"))).containsExactlyInAnyOrder(team, "clerks");
        JsonNode users =
                stack.admin().get("/api/v1/users?email=" + email).ok().json().path("items");
        assertThat(users.findValuesAsText("name")).containsExactly("Ann Lee");
        Trail.await(platform(), "target=" + first.path("id").asText(), "user.created", "user.signedIn token");
    }

    @Test
    void simultaneousFirstRequestsMakeOneUser() {
        var answers = IntStream.range(0, 8)
                .mapToObj(number -> person(Map.of("name", "Ann " + number)).sendAsync("GET", "/api/v1/me", null))
                .toList();

        assertThat(answers.stream()
                        .map(answer -> answer.join().ok().json().path("id"))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void anAddressCountsOnlyIfVerifiedAndNeverSaysWhoSomebodyIs() {
        Map<String, Object> verified = Map.of("email", "ann@example.com", "email_verified", true);

        assertThat(me(person(Map.of("email", "ann@example.com"))).has("email")).isFalse();
        assertThat(idOf(stack.api(provider.token("another " + subject, verified))))
                .isNotEqualTo(idOf(person(verified)));
    }

    @Test
    void expiredAlteredAndForeignTokensAreRefusedAndMakeNoUser() {
        String[] good =
                provider.token(subject, Map.of("groups", List.of("clerks"))).split("\\.", -1);
        String claims = new String(Base64.getUrlDecoder().decode(good[1]), UTF_8);

        assertThat(refusalOf(provider.token(subject, MockProvider.CLIENT, Map.of(), Duration.ofMinutes(-1))))
                .contains("expired");
        assertThat(refusalOf(provider.token(subject, "payroll", Map.of(), Duration.ofHours(1))))
                .contains("audience");
        assertThat(refusalOf(provider.token(subject, Map.of("iss", provider.issuer() + "-other"))))
                .contains("issuer");
        assertThat(refusalOf(good[0] + "." + encoded(claims.replace("clerks", "operators")) + "." + good[2]))
                .contains("signature");
        assertThat(refusalOf(encoded("{\"alg\":\"none\"}") + "." + good[1] + "."))
                .contains("signature");
        assertThat(refusalOf(provider.tokenOfAnotherKey(subject))).contains("signature");
        assertThat(refusalOf(provider.token(subject, Map.of("hd", "elsewhere.example"))))
                .contains("claims");
        assertThat(refusalOf("eyJ.a.b")).contains("not valid");
        assertThat(stack.query("select id from config.app_user where subject = ?", subject))
                .isEmpty();

        stack.api(String.join(".", good)).get("/api/v1/me").expect(200);
    }

    @Test
    void withAProviderThereIsNoPasswordAndNoLink() throws IOException {
        String password =
                Files.readString(stack.data().resolve("admin.password")).strip();

        stack.anonymous()
                .with(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(("admin:" + password).getBytes(UTF_8)))
                .get("/api/v1/me")
                .problem(401);
        assertThat(stack.admin()
                        .post("/api/v1/sign-in-links", null)
                        .problem(409)
                        .code())
                .isEqualTo("provider_set");
        stack.anonymous().get("/auth/link?token=any").expect(404);
    }

    private String refusalOf(String token) {
        Problem problem = stack.api(token).get("/api/v1/me").problem(401);
        assertThat(problem.code()).isEqualTo("invalid_token");
        return problem.detail();
    }

    private static String encoded(String text) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
    }
}
