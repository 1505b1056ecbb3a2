package io.rookery.runtime.model;

import static io.rookery.runtime.model.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.projectfile.spec.Protocol;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ThinkingTest extends ModelFixture {
    private static final String NO_REASONING = "{'error':{'message':'Unsupported value for reasoning_effort'}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            OPENAI    | gpt-5.1                  | 0     | /reasoning_effort | 'none'
            OPENAI    | gpt-5.1                  | 2048  | /reasoning_effort | 'low'
            OPENAI    | gpt-5.1                  | 8192  | /reasoning_effort | 'medium'
            OPENAI    | gpt-5.1                  | 8193  | /reasoning_effort | 'high'
            ANTHROPIC | claude-sonnet-4-5        | 0     | /thinking         | {'type':'disabled'}
            ANTHROPIC | claude-sonnet-4-5        | 10    | /thinking         | {'type':'enabled','budget_tokens':1024}
            ANTHROPIC | claude-sonnet-4-20250514 | 9000  | /thinking         | {'type':'enabled','budget_tokens':9000}
            ANTHROPIC | claude-sonnet-4-5        | 9000  | /max_tokens       | 17192
            ANTHROPIC | claude-opus-4-7          | 9000  | /thinking         | {'type':'adaptive'}
            ANTHROPIC | claude-sonnet-5          | 4000  | /output_config    | {'effort':'medium'}
            GEMINI    | gemini-2.5-flash         | 0     | /generationConfig/thinkingConfig | {'thinkingBudget':0}
            GEMINI    | gemini-2.5-flash         | 99000 | /generationConfig/thinkingConfig | {'thinkingBudget':24576}
            GEMINI    | gemini-2.5-flash-lite    | 10    | /generationConfig/thinkingConfig | {'thinkingBudget':512}
            GEMINI    | gemini-2.5-pro           | 0     | /generationConfig/thinkingConfig | {'thinkingBudget':128}
            GEMINI    | gemini-3-flash           | 0     | /generationConfig/thinkingConfig | {'thinkingLevel':'minimal'}
            GEMINI    | gemini-3-flash           | 9000  | /generationConfig/thinkingConfig | {'thinkingLevel':'high'}
            RESPONSES | gpt-5.4                  | 0     | /reasoning        | {'effort':'none'}
            RESPONSES | gpt-5.4                  | 9000  | /reasoning        | {'effort':'high'}
            BEDROCK   | eu.anthropic.claude-opus-4-6-v1 | 4000 | /additionalModelRequestFields | {'thinking':{'type':'adaptive'}}
            BEDROCK   | eu.anthropic.claude-opus-4-6-v1 | 4000 | /outputConfig | {'effort':'medium'}
            BEDROCK   | us.amazon.nova-2-lite-v1:0 | 10  | /additionalModelRequestFields/reasoningConfig | {'type':'enabled','maxReasoningEffort':'low'}
            BEDROCK   | openai.gpt-oss-20b-1:0   | 9000  | /additionalModelRequestFields | {'reasoning_effort':'high'}
            OLLAMA    | qwen3                    | 0     | /think            | false
            OLLAMA    | qwen3                    | 4000  | /think            | true
            OLLAMA    | gpt-oss:20b              | 4000  | /think            | 'medium'
            """)
    void aBudgetIsPutInTheModelsTerms(Protocol protocol, String model, int budget, String pointer, String expected) {
        speak(protocol);
        agent.put("model", "p/" + model);
        thinking = budget;

        assertThat(nextRequest(protocol).at(pointer)).isEqualTo(json(expected));
    }

    @ParameterizedTest
    @EnumSource(Protocol.class)
    void withoutABudgetNothingIsSaidOfThinking(Protocol protocol) {
        speak(protocol);

        assertThat(((ObjectNode) nextRequest(protocol)).without("include").toString())
                .doesNotContain("think", "reasoning");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            openrouter | m            | 3000 | {'reasoning':{'max_tokens':3000}}
            openrouter | m            | 0    | {'reasoning':{'effort':'none'}}
            deepseek   | m            | 1000 | {'thinking':{'type':'enabled'},'reasoning_effort':'low'}
            deepseek   | m            | 0    | {'thinking':{'type':'disabled'}}
            openai     | gpt-4.1-mini | 0    | {}
            """)
    void compatibleServersGetTheirOwnFields(String prefix, String model, int budget, String expected) {
        environment.put(prefix.toUpperCase(Locale.ROOT) + "_API_KEY", KEY);
        environment.put(prefix.toUpperCase(Locale.ROOT) + "_BASE_URL", server.url());
        agent.put("model", prefix + "/" + model);
        thinking = budget;

        JsonNode sent = ((ObjectNode) nextRequest(Protocol.OPENAI)).retain("reasoning", "thinking", "reasoning_effort");

        assertThat(sent).isEqualTo(json(expected));
    }

    @Test
    void anthropicsBudgetStaysUnderTheAgentsLimitAndDisplacesSampling() {
        speak(Protocol.ANTHROPIC);
        agent.set("generation", json("{'maxOutputTokens':3000,'temperature':0.2,'topK':5}"));
        thinking = 8000;

        JsonNode body = nextRequest(Protocol.ANTHROPIC);

        assertThat(body.path("max_tokens").asInt()).isEqualTo(3000);
        assertThat(body.at("/thinking/budget_tokens").asInt()).isEqualTo(1976);
        assertThat(body.fieldNames()).toIterable().doesNotContain("temperature", "top_k");
    }

    @Test
    void aModelThatRefusesToStopThinkingIsAskedForTheLeastAndThenForNothing() {
        thinking = 0;
        server.refuses(400, NO_REASONING).refuses(400, NO_REASONING);

        nextRequest(Protocol.OPENAI);

        assertThat(server.requests)
                .extracting(seen -> seen.body().path("reasoning_effort").asText())
                .containsExactly("none", "low", "");
    }

    @Test
    void aRefusalForAnotherReasonIsNotRetried() {
        thinking = 4000;
        server.refuses(400, "{'error':{'message':'The conversation is too long'}}");

        assertThat(failure().error().message()).contains("too long");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void aRefusedBudgetDoesNotCostTheSchema() {
        thinking = 4000;
        outputSchema = WEATHER.parameters();
        server.refuses(400, NO_REASONING);

        assertThat(nextRequest(Protocol.OPENAI).fieldNames())
                .toIterable()
                .contains("response_format")
                .doesNotContain("reasoning_effort");
    }
}
