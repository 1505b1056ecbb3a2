package io.rookery.system.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Reply;
import io.rookery.system.support.Response;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Signing in where no identity provider is set. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LocalAdministratorTest {
    private final Stack stack = Stack.shared();
    private final Browser browser = new Browser();
    private final String password =
            Files.readString(stack.data().resolve("admin.password")).strip();

    LocalAdministratorTest() throws IOException {}

    @Test
    void theFormTakesTheGeneratedPasswordAndNoOther() {
        browser.visit(stack.url() + "/auth/login?return=/api/v1/me").expect(200);

        assertThat(browser.submit(Map.of("user", "admin", "password", "admin"))
                        .expect(401)
                        .body())
                .contains("is wrong");
        browser.submit(Map.of("user", "root", "password", password)).expect(401);
        JsonNode me = browser.submit(Map.of("user", "admin", "password", password))
                .expect(200)
                .json();

        assertThat(me.path("administrator").asBoolean()).isTrue();
        assertThat(browser.cookieHeaders()).singleElement().asString().contains("httponly", "samesite=lax");
        Trail.await(
                stack.admin().under("/api/v1"), "target=admin", "signIn.refused password", "user.signedIn password");
    }

    @Test
    void basicTakesThePasswordButNoOtherSiteCanUseIt() {
        Api foreign = basic(password).with("Origin", "https://elsewhere.example");

        basic(password).get("/api/v1/users").expect(200);
        basic(password).post("/api/v1/sign-in-links", null).expect(200);

        assertThat(foreign.post("/api/v1/sign-in-links", null).problem(403).code())
                .isEqualTo("cross_site");
        Browser.post(foreign, "/auth/login", Map.of("user", "admin", "password", password))
                .expect(403);
    }

    @Test
    void theLinkSignsOneBrowserInUntilItSignsOut() {
        String link = Programs.run("", stack.command("login")).output().replaceFirst("(?s).*(http\\S+).*", "$1");

        assertThat(browser.visit(link).expect(200).body()).contains("<div id=\"root\">");
        assertThat(new Browser().visit(link).expect(401).body()).contains("has been used");

        Api copy = browser.at(stack.url());
        copy.get("/api/v1/users").expect(200);
        browser.signOut().expect(200);
        copy.get("/api/v1/users").problem(401);
        assertThat(stack.log("launcher") + stack.log("gateway")).doesNotContain("token=", password);
    }

    @Test
    void aLinksSecretIsNoSessionAndOnlyTheAdministratorGetsOne() {
        String link = stack.admin()
                .post("/api/v1/sign-in-links", null)
                .ok()
                .json()
                .path("url")
                .asText();

        stack.anonymous()
                .with("Cookie", "rookery_session=" + link.substring(link.indexOf('=') + 1))
                .get("/api/v1/me")
                .problem(401);
        try (ScriptedModel model = ScriptedModel.answering(call -> Reply.text("Hello."))) {
            TestProject project = TestProject.create(model, "agents: {helper: {instruction: Help.}}");
            stack.api(project.key("admin", "owner"))
                    .post("/api/v1/sign-in-links", null)
                    .problem(403);
        }
    }

    // Last, because it shuts the password out for a minute.
    @Test
    @Order(Integer.MAX_VALUE)
    void afterTooManyWrongPasswordsEvenTheRightOneMustWait() {
        Await.until(
                "the throttle to close",
                () -> basic("a guess").get("/api/v1/me").status() == 429
                        && basic(password).get("/api/v1/me").status() == 429);

        browser.visit(stack.url() + "/");
        Response refused =
                browser.submit(Map.of("user", "admin", "password", password)).expect(429);

        assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(1, 60);
        stack.admin().get("/api/v1/me").expect(200);
    }

    private Api basic(String given) {
        return stack.anonymous()
                .with(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(("admin:" + given).getBytes(UTF_8)));
    }
}
