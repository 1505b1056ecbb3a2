package io.rookery.runtime.model;

import static io.rookery.projectfile.spec.Protocol.ANTHROPIC;
import static io.rookery.projectfile.spec.Protocol.VERTEX;
import static io.rookery.runtime.model.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.RunError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VertexTest extends ModelFixture {

    private static final String ANSWER = Wire.answer(VERTEX, "Hi");

    VertexTest() {
        speak(VERTEX);
    }

    @Test
    void geminiIsAskedAtItsPublishersAddressWithSignaturesAndWithoutTheIdsOfCalls() {
        agent.put("model", "p/gemini-3/../x");
        server.sends(Wire.events(
                        Wire.parts("{'functionCall':{'id':'A','name':'now','args':{'id':7}},'thoughtSignature':'S'}"))
                + Wire.end(VERTEX, false));
        answerCalls(call(), "Noon");

        assertThat(nextRequest(VERTEX).path("contents")).isEqualTo(json("""
                [{'role':'user','parts':[{'text':'Hello'}]},
                 {'role':'model','parts':[{'functionCall':{'name':'now','args':{'id':7}},'thoughtSignature':'S'}]},
                 {'role':'user','parts':[{'functionResponse':{'name':'now','response':{'output':'Noon'}}}]}]"""));
        assertThat(server.last().uri())
                .isEqualTo(
                        "/projects/acme/locations/north-1/publishers/google/models/gemini-3%2F..%2Fx:streamGenerateContent?alt=sse");
    }

    @Test
    void claudeIsAskedInAnthropicsTermsInTheProjectThatIsNamed() {
        provider.put("cloudProject", "billed");
        agent.put("model", "p/claude-sonnet-4-5@20250929");
        thinking = 2000;

        JsonNode body = nextRequest(ANTHROPIC);

        assertThat(body.path("anthropic_version").asText()).isEqualTo("vertex-2023-10-16");
        assertThat(body.at("/thinking/budget_tokens").asInt()).isEqualTo(2000);
        assertThat(body.has("model")).isFalse();
        assertThat(server.last().uri())
                .isEqualTo(
                        "/projects/billed/locations/north-1/publishers/anthropic/models/claude-sonnet-4-5@20250929:streamRawPredict");
        assertThat(server.last().headers().contains("x-api-key")).isFalse();
        assertThat(tokensSent()).containsExactly("1");
    }

    @Test
    void callsShareATokenUntilItIsAboutToExpire() {
        google().lifetimeSeconds = 299;
        nextRequest(VERTEX);
        google().lifetimeSeconds = 3599;

        server.sends(ANSWER).sends(ANSWER).sends(ANSWER);
        List.of(start(), start(), start()).forEach(CompletableFuture::join);
        nextRequest(VERTEX);

        assertThat(tokensSent()).containsExactly("1", "2", "2", "2", "2");
    }

    @Test
    void aKeptTokenThatIsRefusedIsReplacedOnceAndQuotedNowhere() {
        nextRequest(VERTEX);
        server.refuses(401, "{}");
        nextRequest(VERTEX);
        server.refuses(401, "{}").refuses(401, "{'error':{'message':'ya29.token-3 is no good'}}");

        assertThat(failure().error())
                .isEqualTo(new RunError("model_unauthorized", "p/m failed: HTTP 401. [hidden] is no good"));
        assertThat(tokensSent()).containsExactly("1", "1", "2", "2", "3");
    }

    @Test
    void anOutageOfTheTokenEndpointIsRetriedAndAnotherKeyOfThatNameGetsNoToken() {
        provider.put("retries", 1);
        google().outages.set(1);
        nextRequest(VERTEX);

        provider.put("serviceAccount", google().account(TokenServer.newKeys()).toString());

        assertThat(failure().error())
                .isEqualTo(new RunError(
                        "model_unauthorized",
                        "p/m failed: The service account got no access token. HTTP 400. Invalid JWT Signature."));
        assertThat(google().requests).hasValue(3);
        assertThat(tokensSent()).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource({
        "type, external_account, not the JSON key of a service account",
        "private_key, c2VjcmV0, no private_key",
        "token_uri, file:///token, token_uri",
        "project_id, '', no project_id"
    })
    void aKeyThatCannotBeUsedIsNamedBeforeAnythingIsSent(String field, String value, String message) {
        provider.put(
                "serviceAccount",
                google().account(TokenServer.KEYS).put(field, value).toString());

        RunError error = failure().error();

        assertThat(error.code()).isEqualTo("model_not_configured");
        assertThat(error.message()).contains(message).doesNotContain("c2VjcmV0");
        assertThat(google().requests).hasValue(0);
    }

    @Test
    void theTokenEndpointIsGuarded() {
        allowedAddresses = "";

        assertThat(failure().error().message()).contains("no access token", "its address is not a public one");
        assertThat(google().requests).hasValue(0);
    }

    @Test
    void theOperatorsKeyIsReadFromItsFileAndIsNotLentToAProjectsProvider(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("key.json"), google().account(TokenServer.KEYS).toString());
        environment.putAll(Map.of(
                "VERTEX_REGION",
                "global",
                "VERTEX_PROJECT",
                "shared",
                "VERTEX_BASE_URL",
                server.url(),
                "GOOGLE_APPLICATION_CREDENTIALS",
                file.toString()));
        agent.remove("model");

        nextRequest(VERTEX);
        assertThat(server.last().uri())
                .startsWith("/v1/projects/shared/locations/global/publishers/google/models/gemini-2.5-flash:");

        declare("vertex", VERTEX).put("serviceAccount", " ");
        assertThat(failure().error().code()).isEqualTo("model_not_configured");
        assertThat(tokensSent()).containsExactly("1");
    }

    private List<String> tokensSent() {
        return server.requests.stream()
                .map(seen -> seen.headers().get("authorization").replace("Bearer ya29.token-", ""))
                .toList();
    }
}
