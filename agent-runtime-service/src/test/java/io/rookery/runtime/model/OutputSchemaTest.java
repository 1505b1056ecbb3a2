package io.rookery.runtime.model;

import static io.rookery.runtime.model.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.projectfile.spec.Protocol;
import io.rookery.runtime.model.catalog.Catalog;
import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.model.catalog.OperatorSettings;
import io.rookery.runtime.model.dialect.Extras;
import io.rookery.runtime.model.dialect.RequestWriter;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputSchemaTest extends ModelFixture {
    private static final String PRICED =
            "{'type':'object','properties':{'price':{'type':'number','minimum':0}},'required':['price']}";
    private static final String CLOSED = "{'type':'object','properties':{'price':{'type':'number'}},"
            + "'required':['price'],'additionalProperties':false}";
    private static final String REFUSAL = "{'error':{'message':'Not with this model'}}";

    @BeforeEach
    void askForAPrice() {
        outputSchema = (ObjectNode) json(PRICED);
    }

    @Test
    void openAiIsStrictWhenEveryPropertyIsRequired() {
        assertThat(nextRequest(Protocol.OPENAI).path("response_format"))
                .isEqualTo(json("{'type':'json_schema','json_schema':{'name':'answer','strict':true,'schema':" + CLOSED
                        + "}}"));

        outputSchema.remove("required");

        JsonNode lax = nextRequest(Protocol.OPENAI).at("/response_format/json_schema");
        assertThat(lax.path("strict")).isEqualTo(json("false"));
        assertThat(lax.path("schema")).isEqualTo(outputSchema);
    }

    @Test
    void anthropicGetsTheSchemaClosedAndBesideTheEffort() {
        speak(Protocol.ANTHROPIC);
        agent.put("model", "p/claude-opus-4-7");
        thinking = 1000;

        assertThat(nextRequest(Protocol.ANTHROPIC).path("output_config"))
                .isEqualTo(json("{'effort':'low','format':{'type':'json_schema','schema':" + CLOSED + "}}"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'object'}",
                "{'type':'object','properties':{'a':{'type':'string'}},'additionalProperties':{'type':'number'}}",
                "{'type':'object','properties':{'anything':{}}}",
                "{'type':'object','properties':{'child':{'$ref':'#'}}}"
            })
    void aSchemaThatClosingWouldNarrowIsNotSentToAnthropic(String schema) {
        speak(Protocol.ANTHROPIC);
        outputSchema = (ObjectNode) json(schema);

        assertThat(nextRequest(Protocol.ANTHROPIC).has("output_config")).isFalse();
    }

    @Test
    void responsesAndBedrockGetTheSchemaClosed() {
        speak(Protocol.RESPONSES);
        JsonNode format = nextRequest(Protocol.RESPONSES).at("/text/format");
        speak(Protocol.BEDROCK);
        JsonNode textFormat = nextRequest(Protocol.BEDROCK).at("/outputConfig/textFormat");

        assertThat(format)
                .isEqualTo(json("{'type':'json_schema','name':'answer','strict':true,'schema':" + CLOSED + "}"));
        assertThat(textFormat.path("type").asText()).isEqualTo("json_schema");
        assertThat(json(textFormat.at("/structure/jsonSchema/schema").textValue()))
                .isEqualTo(json(CLOSED));
    }

    @Test
    void geminiAndOllamaGetTheSchemaWithItsBounds() {
        speak(Protocol.GEMINI);
        JsonNode config = nextRequest(Protocol.GEMINI).path("generationConfig");
        speak(Protocol.OLLAMA);

        assertThat(config.path("responseMimeType").asText()).isEqualTo("application/json");
        assertThat(config.path("responseJsonSchema")).isEqualTo(outputSchema);
        assertThat(nextRequest(Protocol.OLLAMA).path("format")).isEqualTo(outputSchema);
    }

    @ParameterizedTest
    @CsvSource({
        "OPENAI, m, false",
        "OLLAMA, m, false",
        "RESPONSES, m, false",
        "BEDROCK, meta.llama4, false",
        "BEDROCK, anthropic.claude-sonnet-4-5, true",
        "GEMINI, gemini-2.5-flash, false",
        "GEMINI, gemini-3-flash, true",
        "ANTHROPIC, m, true"
    })
    void besideToolsTheSchemaIsSentOnlyWhereTheyCanStillBeCalled(Protocol protocol, String model, boolean sent) {
        speak(protocol);
        agent.put("model", "p/" + model);
        tools.add(WEATHER);

        assertThat(nextRequest(protocol).toString().contains("price")).isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource({"https://api.openai.com/v1, true", "https://own.openai.azure.com, true", "http://127.0.0.1:8000, false"
    })
    void onlyOpenAisOwnHostsAreTrustedWithASchemaBesideTools(String url, boolean sent) {
        Endpoint endpoint = new Catalog(new OperatorSettings(Map.of("OPENAI_API_KEY", KEY, "OPENAI_BASE_URL", url)))
                .endpoint(spec(), "openai/m");
        ModelRequest request = new ModelRequest(
                UUID.randomUUID(), spec(), "a", "", messages, List.of(WEATHER), null, null, outputSchema);

        String written = RequestWriter.write(request, Extras.of(request), endpoint, Dialects.of(endpoint))
                .body();

        assertThat(written.contains("response_format")).isEqualTo(sent);
    }

    @ParameterizedTest
    @EnumSource(Protocol.class)
    void aRefusedRequestIsSentAgainWithoutTheSchema(Protocol protocol) {
        speak(protocol);
        server.refuses(400, REFUSAL);

        nextRequest(protocol);

        assertThat(server.requests)
                .extracting(seen -> seen.body().toString().contains("price"))
                .containsExactly(true, false);
    }

    @Test
    void aSecondRefusalIsTheCallsFailure() {
        server.refuses(422, REFUSAL).refuses(400, "{'error':{'message':'The conversation is too long'}}");

        assertThat(failure().error().message()).contains("too long");
        assertThat(server.requests).hasSize(2);
    }

    @Test
    void aRequestThatHadNoSchemaIsNotRepeated() {
        tools.add(WEATHER);
        server.refuses(400, REFUSAL);

        assertThat(failure().error().message()).contains("Not with this model");
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void anOutageDoesNotCostTheSchema() {
        provider.put("retries", 1);
        server.refuses(503, REFUSAL);

        assertThat(nextRequest(Protocol.OPENAI).has("response_format")).isTrue();
    }
}
