package io.rookery.runtime.model;

import static io.rookery.projectfile.spec.Protocol.BEDROCK;
import static io.rookery.runtime.model.Wire.aws;
import static io.rookery.runtime.model.Wire.converseDelta;
import static io.rookery.runtime.model.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.model.ModelChoices;
import io.rookery.contracts.run.RunError;
import io.rookery.contracts.run.Usage;
import io.rookery.runtime.core.message.Message;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BedrockTest extends ModelFixture {

    private static final Map<String, String> ACCESS_KEY = Map.of(
            "AWS_ACCESS_KEY_ID",
            "ASIAOPERATOR",
            "AWS_SECRET_ACCESS_KEY",
            "operators-secret",
            "AWS_SESSION_TOKEN",
            "operators-session");

    BedrockTest() {
        speak(BEDROCK);
    }

    @Test
    void signedAndRedactedReasoningGoBackInPlaceAndParallelResultsShareATurn() {
        agent.put("model", "p/eu.anthropic.claude-sonnet-4-5-20250929-v1:0");
        agent.set("generation", json("{'temperature':0.2,'topK':5,'stop':['END']}"));
        thinking = 2000;
        tools.add(WEATHER);
        server.sendsByteByByte(
                aws(
                        "messageStart {'role':'assistant'}",
                        converseDelta(0, "{'reasoningContent':{'text':'Hmm'}}"),
                        converseDelta(0, "{'reasoningContent':{'signature':'SIGNED'}}"),
                        converseDelta(1, "{'reasoningContent':{'redactedContent':'YQ=='}}"),
                        converseDelta(1, "{'reasoningContent':{'redactedContent':'Yg=='}}"),
                        converseDelta(2, "{'text':'Grüße.'}"),
                        "contentBlockStart {'contentBlockIndex':3,'start':{'toolUse':{'toolUseId':'A','name':'weather'}}}",
                        converseDelta(3, "{'toolUse':{'input':'{`city`:'}}"),
                        converseDelta(3, "{'toolUse':{'input':'`Oslo`}'}}"),
                        "contentBlockStop {'contentBlockIndex':3}",
                        "contentBlockStart {'contentBlockIndex':4,'start':{'toolUse':{'toolUseId':'B','name':'now'}}}",
                        "messageStop {'stopReason':'tool_use'}",
                        "metadata {'usage':{'inputTokens':30,'cacheReadInputTokens':20,'cacheWriteInputTokens':5,'outputTokens':10,'totalTokens':65}}"));

        ModelReply reply = call();
        answerCalls(reply, "Rain");
        messages.set(3, new Message.ToolResult("B", "now", "No clock", true));

        assertThat(reply.text()).isEqualTo("Grüße.");
        assertThat(reply.usage()).isEqualTo(new Usage(30, 20, 5, 10, 0, null));
        assertThat(nextRequest(BEDROCK)).isEqualTo(json("""
                {'system':[{'text':'Be brief.'}],
                 'inferenceConfig':{'maxTokens':10192,'stopSequences':['END']},
                 'additionalModelRequestFields':{'thinking':{'type':'enabled','budget_tokens':2000}},
                 'toolConfig':{'tools':[{'toolSpec':{'name':'weather','description':'The weather in a city',
                   'inputSchema':{'json':{'type':'object','properties':{'city':{'type':'string'}},'required':['city']}}}}]},
                 'messages':[{'role':'user','content':[{'text':'Hello'}]},
                   {'role':'assistant','content':[{'reasoningContent':{'reasoningText':{'text':'Hmm','signature':'SIGNED'}}},
                     {'reasoningContent':{'redactedContent':'YWI='}}, {'text':'Grüße.'},
                     {'toolUse':{'toolUseId':'A','name':'weather','input':{'city':'Oslo'}}},
                     {'toolUse':{'toolUseId':'B','name':'now','input':{}}}]},
                   {'role':'user','content':[{'toolResult':{'toolUseId':'A','content':[{'text':'Rain'}]}},
                     {'toolResult':{'toolUseId':'B','content':[{'text':'No clock'}],'status':'error'}}]}]}"""));
        assertThat(server.last().uri())
                .isEqualTo("/model/eu.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream");
        assertThat(server.last().headers().get("authorization")).isEqualTo("Bearer " + KEY);
    }

    @Test
    void earlierCallsAreToldInProseWithoutToolsAndStandAloneForLlama() {
        agent.put("model", "p/us.meta.llama4-scout-17b-instruct-v1:0");
        answerCalls(new ModelReply("x/y", "Looking.", List.of(callOf("A", "weather", "{}")), null, Usage.NONE), "Rain");

        assertThat(nextRequest(BEDROCK).path("messages").findValuesAsText("text"))
                .containsExactly("Hello", "Looking.", "[Call of weather] {}", "[Result of weather]\nRain");
        tools.add(WEATHER);
        assertThat(nextRequest(BEDROCK).at("/messages/1/content"))
                .isEqualTo(json("[{'toolUse':{'toolUseId':'A','name':'weather','input':{}}}]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            throttlingException {'message':'No.'}             | model_rate_limited | 2
            modelStreamErrorException {'message':'No.'}       | model_error        | 2
            serviceUnavailableException {}                    | model_error        | 2
            validationException {'message':'No.'}             | model_error        | 1
            messageStop {'stopReason':'guardrail_intervened'} | content_filtered   | 1
            messageStop {'stopReason':'malformed_tool_use'}   | model_error        | 2
            """)
    void whatSpoilsAStreamIsSorted(String message, String code, int attempts) {
        provider.put("retries", 1);
        server.sends(aws(message)).sends(aws(message));

        assertThat(failure().error().code()).isEqualTo(code);
        assertThat(server.requests).hasSize(attempts);
    }

    @Test
    void aDamagedAnOversizedAndAForeignStreamAreRefused() {
        Buffer flipped = Wire.bytes(Wire.answer(BEDROCK, "Hi"));
        flipped.setByte(90, (byte) ~flipped.getByte(90));
        server.then(response -> response.end(flipped))
                .sends("<html>Welcome to the proxy</html>")
                .then(response -> response.write(
                        Wire.withChecksum(Buffer.buffer().appendInt(-1).appendInt(0))));

        assertThat(failure()).hasMessageContaining("damaged");
        assertThat(failure()).hasMessageContaining("not an AWS event stream");
        assertThat(failure().error().code()).isEqualTo("output_too_large");
        assertThat(heard).isEmpty();
    }

    @Test
    void credentialsInTheEnvironmentAreNotUsedUntilTheOperatorNamesARegion() {
        environment.putAll(ACCESS_KEY);
        environment.putAll(Map.of("BEDROCK_BASE_URL", server.url(), "AWS_REGION", "us-east-1"));
        agent.put("model", "bedrock/m");

        assertThat(failure()).hasMessageContaining("has not set BEDROCK_REGION");
        assertThat(models().choices(spec()).available())
                .extracting(ModelChoices.Choice::key)
                .containsExactly("bedrock/m", "demo");
    }

    @Test
    void theOperatorsAccessKeySignsIsQuotedNowhereAndIsNotLentToAProjectsProvider() {
        environment.putAll(ACCESS_KEY);
        environment.putAll(Map.of("BEDROCK_BASE_URL", server.url(), "BEDROCK_REGION", "eu-west-1"));
        agent.put("model", "bedrock/m");
        server.refuses(403, "{'Message':'ASIAOPERATOR signed x-amz-security-token:operators-session'}");

        assertThat(failure().error())
                .isEqualTo(new RunError(
                        "model_unauthorized",
                        "bedrock/m failed: HTTP 403. [hidden] signed x-amz-security-token:[hidden]"));
        assertThat(server.last().headers().get("authorization"))
                .matches("AWS4-HMAC-SHA256 Credential=ASIAOPERATOR/\\d{8}/eu-west-1/bedrock/.*");
        assertThat(server.last().headers().get("x-amz-security-token")).isEqualTo("operators-session");

        declare("bedrock", BEDROCK).put("apiKey", "");
        nextRequest(BEDROCK);
        assertThat(server.last().headers().names()).doesNotContain("authorization", "x-amz-security-token");
    }
}
