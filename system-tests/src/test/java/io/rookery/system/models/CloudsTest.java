package io.rookery.system.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.LoopbackServer;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.vertx.core.http.HttpServerRequest;
import java.security.KeyPair;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Bedrock and Vertex AI with credentials from a project's secrets, against stand-ins that check the signatures. */
class CloudsTest {

    private static final String AWS_SECRET = "secret/of+the-project";
    private static final String SESSION_TOKEN = "session-of-the-project";

    private final Api project = Stack.shared().admin().under("/api/v1/projects/" + TestProject.uniqueName());
    private final List<JsonNode> requests = new CopyOnWriteArrayList<>();

    @Test
    void bedrockIsSignedForUnderABudgetAndAWrongSecretIsRefused() {
        try (LoopbackServer server = new LoopbackServer(this::bedrock)) {
            save("eu.anthropic.claude-sonnet-4-5-20250929-v1:0", """
                    'protocol': 'bedrock', 'region': 'eu-west-1', 'baseUrl': '%s',
                    'accessKey': {'id': 'ASIAPROJECT', 'secret': '${secret:SECRET}', 'sessionToken': '${secret:SESSION}'}
                    """.formatted(server.url()));
            project.put("/secrets/SECRET", Map.of("value", AWS_SECRET)).ok();
            project.put("/secrets/SESSION", Map.of("value", SESSION_TOKEN)).ok();

            assertAnsweredAndBilled(run());
            assertThat(requests.get(0).at("/inferenceConfig/maxTokens").asInt())
                    .as("the budget's limit on output")
                    .isPositive();
            assertThat(requests.get(1)
                            .at("/messages/1/content/0/reasoningContent/reasoningText/signature")
                            .asText())
                    .isEqualTo("SIGNED");
            assertThat(requests.get(1)
                            .at("/messages/2/content/0/toolResult/content/0/text")
                            .asText())
                    .isEqualTo("42");

            project.put("/secrets/SECRET", Map.of("value", "another")).ok();
            Run refused = Await.value("the new secret to be used", this::run, run -> run.error() != null);

            assertThat(refused.error().code()).isEqualTo("model_unauthorized");
            assertThat(refused.error().message()).endsWith("Wrong signature over [hidden]");
            assertThat(Stack.shared().log("agent-runtime")).doesNotContain(AWS_SECRET, SESSION_TOKEN);
        }
    }

    @Test
    void vertexIsCalledWithOneTokenForWhichTheServiceAccountHasSigned() {
        KeyPair keys = CloudStandIns.newKeys();
        AtomicInteger tokens = new AtomicInteger();
        try (LoopbackServer google = new LoopbackServer((request, form) -> {
                    assertThat(CloudStandIns.isSignedWith(keys.getPublic(), form.replaceFirst(".*assertion=", "")))
                            .isTrue();
                    request.response()
                            .end(Json.write(
                                    Map.of("access_token", "token-" + tokens.incrementAndGet(), "expires_in", 3599)));
                });
                LoopbackServer server = new LoopbackServer(this::vertex)) {
            save(
                    "gemini-3-flash",
                    "'protocol': 'vertex', 'region': 'global', 'baseUrl': '%s/v1', 'serviceAccount': '${secret:ACCOUNT}'"
                            .formatted(server.url()));
            String key =
                    Base64.getMimeEncoder().encodeToString(keys.getPrivate().getEncoded());
            JsonNode account = Json.object()
                    .put("type", "service_account")
                    .put("project_id", "acme")
                    .put("client_email", "agents@acme.example")
                    .put("private_key", "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n")
                    .put("token_uri", google.url() + "/token");
            project.put("/secrets/ACCOUNT", Map.of("value", account.toPrettyString()))
                    .ok();

            assertAnsweredAndBilled(run());
            assertThat(tokens).hasValue(1);
            assertThat(requests.get(1)
                            .at("/contents/1/parts/0/thoughtSignature")
                            .asText())
                    .isEqualTo("SIGNED");
            assertThat(requests.get(1)
                            .at("/contents/2/parts/0/functionResponse/response/output")
                            .asText())
                    .isEqualTo("42");
        }
    }

    private void bedrock(HttpServerRequest request, String body) {
        if (!CloudStandIns.isSignedWith(AWS_SECRET, request, body)) {
            request.response()
                    .setStatusCode(403)
                    .end(Json.write(
                            Map.of("message", "Wrong signature over " + request.getHeader("x-amz-security-token"))));
            return;
        }
        assertThat(request.getHeader("authorization"))
                .contains("/eu-west-1/bedrock/aws4_request", "x-amz-security-token");
        requests.add(Json.read(body, JsonNode.class));
        request.response().end(CloudStandIns.eventStream(requests.size() == 1 ? """
                contentBlockDelta {'contentBlockIndex':0,'delta':{'reasoningContent':{'signature':'SIGNED'}}}
                contentBlockStart {'contentBlockIndex':1,'start':{'toolUse':{'toolUseId':'A','name':'calculator'}}}
                contentBlockDelta {'contentBlockIndex':1,'delta':{'toolUse':{'input':'{\\'expression\\':\\'6*7\\'}'}}}
                messageStop {'stopReason':'tool_use'}
                metadata {'usage':{'inputTokens':10,'cacheReadInputTokens':100,'outputTokens':5}}
                """ : """
                contentBlockDelta {'contentBlockIndex':0,'delta':{'text':'It is 42.'}}
                messageStop {'stopReason':'end_turn'}
                metadata {'usage':{'inputTokens':10,'outputTokens':5}}
                """));
    }

    private void vertex(HttpServerRequest request, String body) {
        assertThat(request.getHeader("authorization")).isEqualTo("Bearer token-1");
        assertThat(request.path())
                .isEqualTo(
                        "/v1/projects/acme/locations/global/publishers/google/models/gemini-3-flash:streamGenerateContent");
        requests.add(Json.read(body, JsonNode.class));
        request.response().end(quoted(requests.size() == 1 ? """
                data: {'candidates':[{'finishReason':'STOP','content':{'parts':[{'thoughtSignature':'SIGNED',
                data: 'functionCall':{'name':'calculator','args':{'expression':'6*7'}}}]}}],
                data: 'usageMetadata':{'promptTokenCount':110,'cachedContentTokenCount':100,'candidatesTokenCount':5}}
                """ : """
                data: {'candidates':[{'finishReason':'STOP','content':{'parts':[{'text':'It is 42.'}]}}],
                data: 'usageMetadata':{'promptTokenCount':10,'candidatesTokenCount':5}}
                """));
    }

    private void save(String model, String provider) {
        project.put("", Json.read(quoted("""
                {'defaultModel': 'cloud/%s',
                 'providers': {'cloud': {%s, 'prices': {'%1$s': {'input': 1, 'output': 2, 'cached': 0.1}}}},
                 'budgets': [{'per': 'day', 'cost': 1}],
                 'agents': {'maths': {'instruction': 'Calculate.', 'tools': ['calculator']}}}
                """.formatted(model, provider)), JsonNode.class))
                .ok();
    }

    private Run run() {
        return project.post("/runs", Map.of("input", "6 × 7?")).as(Run.class);
    }

    private static void assertAnsweredAndBilled(Run run) {
        assertThat(run.status()).as("%s", run).isEqualTo(RunStatus.COMPLETED);
        assertThat(run.output().asText()).isEqualTo("It is 42.");
        assertThat(run.usage().cachedTokens()).isEqualTo(100);
        assertThat(run.usage().cost()).isEqualByComparingTo("0.00005");
    }

    private static String quoted(String json) {
        return json.replace('\'', '"');
    }
}
