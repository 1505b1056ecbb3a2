package io.rookery.system.trust;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.Run;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Response;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysTest {
    private static final String FILE = "agents: {desk: {instruction: 'For {user.id}.'}}";
    private static final Map<String, String> HELLO = Map.of("input", "Hello");

    private final Stack stack = Stack.shared();

    @AutoClose
    private final ScriptedModel model = ScriptedModel.echoing();

    private final TestProject project = TestProject.create(model, FILE);

    @Test
    void aKeyThatExpiresLosesItsOpenStreamAndIsToldWhy() {
        Instant end = Instant.now().plusSeconds(10);
        Api ann = client(create(project.admin(), Map.of("user", "ann", "expiresAt", end)));
        EventStream mail = ann.events("/mail/events");
        mail.await("mailbox.opened");

        Await.until("the stream to be cut", mail::hasEnded);

        assertThat(Instant.now()).isAfter(end.minusMillis(1));
        assertThat(ann.get("/runs").problem(401).detail()).startsWith("The key expired at");
    }

    @Test
    void aKeyCannotMakeOneThatOutlastsIt() {
        String end = "2200-01-01T00:00:00Z";
        Api owner =
                client(create(project.admin(), Map.of("user", "olga", "roles", List.of("owner"), "expiresAt", end)));

        assertThat(create(owner, Map.of("user", "ann")).path("expiresAt").asText())
                .isEqualTo(end);
        create(owner, Map.of("user", "ann", "expiresAt", "2199-01-01T00:00:00+02:00"));
        owner.with("Rookery-Key-Expires", "2300-01-01T00:00:00Z")
                .post("/keys", Map.of("user", "ann", "expiresAt", "2200-01-01T00:00:01Z"))
                .problem(403);
    }

    @Test
    void makingAndRevokingAKeyAreOnTheAuditRecord() {
        Api owner = project.user("olga", "owner");
        JsonNode key = create(owner, Map.of("user", "ann"));
        String id = key.required("id").asText();
        owner.delete("/keys/" + id).expect(204);

        Response records = owner.get("/audit?target=" + id).ok();

        assertThat(records.json().findValuesAsText("action")).containsExactly("key.revoked", "key.created");
        assertThat(records.json().findValuesAsText("actor")).containsOnly("user:olga");
        assertThat(records.json().findValuesAsText("user")).containsExactly("ann", "ann");
        assertThat(records.body()).doesNotContain(key.required("key").asText());
    }

    @Test
    void theLastUseIsShownAndCostsNoWriteForEachRequest() {
        Api ann = project.user("ann");
        assertThat(lastUse()).isEmpty();

        ann.get("/runs").ok();
        String first = lastUse();
        IntStream.range(0, 5).forEach(i -> ann.get("/runs").ok());

        assertThat(Instant.parse(first)).isBefore(Instant.now());
        assertThat(lastUse()).isEqualTo(first);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"user": "a", "expiresAt": "2001-01-01T00:00:00Z"}                     | in the future
            {"user": "a", "expiresAt": "tomorrow"}                                 | in the future
            {"user": "a", "expiresAt": "+999999-01-01T00:00:00Z"}                  | in the future
            {"user": "a/b", "endUsers": {}}                                        | no / in it
            {"user": "a", "endUsers": {"roles": [null]}}                           | A role
            {"user": "widget:site", "endUsers": {}}                                | visitors
            {"user": "a", "endUsers": {"roles": ["staff"]}}                        | must itself have
            {"user": "a", "roles": ["editor"], "endUsers": {"roles": ["editor"]}}  | cannot have
            """)
    void badTermsAreRefusedWithTheirCause(String body, String cause) {
        assertThat(project.admin().post("/keys", body).problem(400).detail()).contains(cause);
    }

    @Test
    void anEndUserSharesNothingWithAnybodyOfTheSameName() {
        Api shop = backEnd("shop");
        Map<String, String> secret = Map.of("input", "My secret", "sessionKey", "main");
        Run run = as(shop, "ann").post("/runs", secret).ok().as(Run.class);
        assertThat(model.calls().get(0).instruction()).contains("For shop/ann.");

        for (Api other : List.of(
                as(shop, "bob"), shop, as(backEnd("bank"), "ann"), project.user("ann"), project.user("shop/ann"))) {
            other.get("/runs/" + run.id()).problem(404);
            assertThat(other.get("/sessions").ok().json().required("items")).isEmpty();
            assertThat(other.post("/runs", secret).ok().as(Run.class).session()).isNotEqualTo(run.session());
        }
        as(backEnd("shop"), "ann").get("/runs/" + run.id()).ok();
    }

    @Test
    void anEndUserDoesNotGetTheRolesOfTheKey() {
        Api shop = client(
                create(project.admin(), Map.of("user", "shop", "roles", List.of("owner"), "endUsers", Map.of())));

        shop.get("/keys").ok();
        as(shop, "ann").get("/keys").problem(403);
        as(shop, "ann").get("").problem(403);
    }

    @Test
    void aHeaderThatCannotBeHonouredIsRefused() {
        as(project.user("olga", "owner"), "ann").post("/runs", HELLO).problem(403);
        as(project.admin(), "ann").post("/runs", HELLO).problem(403);
        as(backEnd("shop"), "").post("/runs", HELLO).problem(400);
        as(backEnd("shop"), "a".repeat(201)).post("/runs", HELLO).problem(400);

        assertThat(model.calls()).isEmpty();
    }

    @Test
    void aProjectLimitsEachCallerButNotItsEditors() {
        Api shop = backEnd("shop");
        Api editor = project.user("ed", "editor");
        project.save(FILE + "\nrateLimit: {requestsPerMinute: 1}").ok();

        for (Api caller : List.of(project.user("ann"), project.user("bob"), as(shop, "ann"), as(shop, "bob"))) {
            caller.get("/runs").ok();
            Response refused = caller.post("/runs", HELLO);
            assertThat(refused.problem(429).code()).isEqualTo("rate_limited");
            assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(1, 60);
            editor.get("/runs").ok();
        }
        stack.api(project.key("ann"))
                .post("/api/v1/chat", Map.of("message", "Hello"))
                .expect(429);
        assertThat(model.calls()).isEmpty();
    }

    private String lastUse() {
        return project.admin().get("/keys").json().at("/items/0/lastUsedAt").asText("");
    }

    private Api backEnd(String name) {
        return client(create(project.admin(), Map.of("user", name, "endUsers", Map.of())));
    }

    private Api client(JsonNode key) {
        return stack.api(key.required("key").asText()).under(project.path());
    }

    private static Api as(Api backEnd, String endUser) {
        return backEnd.with("X-Rookery-User", endUser);
    }

    private static JsonNode create(Api owner, Map<String, ?> request) {
        return owner.post("/keys", request).expect(201).json();
    }
}
