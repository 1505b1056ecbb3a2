package io.rookery.system.signin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.Api;
import io.rookery.system.support.Response;
import io.rookery.system.support.Stack;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The code flow, and the cookie that it leaves. */
abstract class BrowserSignIn extends WithProvider {
    private final Browser browser = new Browser();

    BrowserSignIn(Stack stack, MockProvider provider) {
        super(stack, provider);
    }

    @Test
    void theCodeFlowUsesPkceAndEndsWhereThePersonWantedToGo() {
        browser.visit(stack.url() + "/auth/login?return=/api/v1/me");
        assertThat(browser.location())
                .startsWith(provider.issuer())
                .contains("response_type=code", "code_challenge_method=S256", "state=", "nonce=");

        JsonNode me = browser.submit(MockProvider.form(subject, Map.of("groups", List.of(team))))
                .expect(200)
                .json();

        assertThat(me.path("id").asText()).isEqualTo(idOf(person(Map.of())));
        assertThat(texts(me.path("groups"))).containsExactly(team);
        assertThat(browser.cookiesOf(stack.url())).containsOnlyKeys("rookery_session", "rookery_tokens");
        assertThat(browser.cookieHeaders())
                .allSatisfy(cookie -> assertThat(cookie).contains("httponly", "samesite=lax"));
        assertThat(stack.query("select digest from config.sign_in"))
                .isNotEmpty()
                .doesNotContainAnyElementsOf(browser.cookiesOf(stack.url()).values());
        Trail.await(platform(), "target=" + me.path("id").asText(), "user.signedIn provider");
    }

    @Test
    void aSignInThatBeginsUnderAnotherNameOfTheHostEndsAtThePublicAddress() {
        browser.visit(stack.url().replace("127.0.0.1", "localhost") + "/auth/login?return=//elsewhere.example");

        Response home = browser.submit(MockProvider.form(subject, Map.of()));

        assertThat(browser.location()).isEqualTo(stack.url() + "/");
        assertThat(home.expect(200).body()).contains("<div id=\"root\">");
    }

    @Test
    void theWayBackWorksOnlyInTheBrowserThatLeftAndOnlyOnce() {
        browser.visit(stack.url() + "/");
        String callback =
                browser.submitOnly(MockProvider.form(subject, Map.of())).header("Location");
        Browser midway = new Browser();
        midway.visit(stack.url() + "/");

        for (Browser other : List.of(new Browser(), midway)) {
            other.step(callback).expect(401);
            assertThat(other.cookiesOf(stack.url())).doesNotContainKey("rookery_session");
        }
        browser.step(callback).expect(303);
        browser.step(callback).expect(401);
    }

    @Test
    void aRefusalByTheProviderOrOfItsTokenSignsNobodyIn() {
        browser.visit(stack.url() + "/");
        String state = browser.location().replaceFirst(".*[?&]state=([^&]+).*", "$1");
        browser.step(stack.url() + "/auth/callback?error=access_denied&state=" + state)
                .expect(401);

        for (Map<String, String> claims :
                List.of(Map.of("hd", "elsewhere.example"), Map.of("aud", "payroll"), Map.of("nonce", "another"))) {
            browser.visit(stack.url() + "/");
            browser.submit(MockProvider.form(subject, claims)).expect(401);
        }

        assertThat(stack.query("select id from config.app_user where subject = ?", subject))
                .isEmpty();
    }

    @Test
    void theCookieChangesThingsOnlyFromRookerysOwnPages() {
        setMember(Map.of("group", team));
        Browser ann = signedIn(Map.of("groups", List.of(team)));
        Api cookie = ann.at(stack.url());

        for (Api foreign : List.of(
                cookie,
                cookie.with("Origin", LISTED),
                cookie.with("Origin", "null"),
                cookie.with("Sec-Fetch-Site", "same-site"),
                cookie.with("Sec-Fetch-Site", "cross-site"))) {
            assertThat(foreign.post(project.path() + "/runs", HELLO)
                            .problem(403)
                            .code())
                    .isEqualTo("cross_site");
        }
        cookie.with("Origin", LISTED).post("/auth/logout", null).expect(403);
        assertThat(model.calls()).isEmpty();

        ann.script(stack.url()).post(project.path() + "/runs", HELLO).expect(200);
        cookie.with("Origin", stack.url()).post(project.path() + "/runs", HELLO).expect(200);
    }

    @Test
    void signingOutEndsTheSessionForEveryCopyOfItsCookie() {
        Browser ann = signedIn(Map.of());
        Api copy = ann.at(stack.url());
        Api otherDevice = signedIn(Map.of()).at(stack.url());
        String id = idOf(copy);

        Response page = ann.signOut();

        assertThat(page.expect(200).body()).contains("signed out", provider.issuer() + "/endsession");
        assertThat(ann.cookiesOf(stack.url())).isEmpty();
        assertThat(copy.get("/api/v1/me").problem(401).code()).isEqualTo("session_ended");
        assertThat(idOf(otherDevice)).isEqualTo(id);
        Trail.await(platform(), "target=" + id, "user.signedOut");
    }

    @Test
    void onlyListedOriginsMayCallAndNeverWithCookies() {
        Api preflight = stack.anonymous()
                .with("Access-Control-Request-Method", "POST")
                .with("Access-Control-Request-Headers", "authorization");

        Response allowed = preflight
                .with("Origin", LISTED)
                .send("OPTIONS", project.path() + "/runs", null)
                .expect(204);
        Response other =
                preflight.with("Origin", LISTED + ".other.example").send("OPTIONS", project.path() + "/runs", null);

        assertThat(allowed.header("Access-Control-Allow-Headers")).isEqualTo("authorization");
        assertThat(other.header("Access-Control-Allow-Origin")).isNull();
        Api page = project.user("ann").with("Origin", LISTED);
        for (Response answer : List.of(
                allowed,
                page.post("/runs", HELLO).expect(200),
                page.get("/runs").expect(200),
                stack.anonymous().with("Origin", LISTED).get("/api/v1/me").expect(401))) {
            assertThat(answer.header("Access-Control-Allow-Origin")).isEqualTo(LISTED);
            assertThat(answer.header("Access-Control-Allow-Credentials")).isNull();
        }
    }
}
