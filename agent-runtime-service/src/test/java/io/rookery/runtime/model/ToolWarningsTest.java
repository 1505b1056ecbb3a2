package io.rookery.runtime.model;

import static io.rookery.runtime.model.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.projectfile.spec.Protocol;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A tool that a provider cannot be told of in full is still offered, and is flagged. */
class ToolWarningsTest extends ModelFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            GEMINI    | {'x':{'anyOf':[{'type':'string'},{'type':'array'}]}}  | "x" may be string or array, and is told as string.
            OLLAMA    | {'x':{'properties':{'y':{'type':['integer','boolean']}}}} | "x.y" may be integer or boolean, and is told as integer.
            VERTEX    | {'x':{'type':'array'}}                                | "x[]" may be any value, and is told as string.
            GEMINI    | {'x':{'type':'object','additionalProperties':{'type':'number'}}} | "x" is a map
            GEMINI    | {},'additionalProperties':true                        | is told to take none
            ANTHROPIC | {'$filter':{'type':'string'}}                         | "$filter" is left out
            RESPONSES | {'x':{'$ref':'urn:elsewhere'}}                        | "urn:elsewhere" refers to nothing within the schema
            BEDROCK   | {'x':{'$ref':'#/$defs/Missing'}}                      | "#/$defs/Missing" refers to nothing within the schema
            OPENAI    | {'x':{'$ref':'#'}}                                    | "#" is used within itself
            """)
    void whatIsLostIsNamed(Protocol protocol, String properties, String loss) {
        speak(protocol);
        tools.addAll(List.of(WEATHER, tool(properties)));

        assertThat(models().toolWarnings(request())).singleElement().satisfies(warning -> {
            assertThat(warning.tool() + " " + warning.model()).isEqualTo("find p/m");
            assertThat(warning.losses()).singleElement().asString().contains(loss);
        });
        assertThat(nextRequest(protocol).findValue("tools").findValuesAsText("name"))
                .containsExactly("weather", "find");
    }

    @Test
    void whatIsTranslatedWithoutLossIsNotFlaggedAndAFallbackIsJudgedByItsOwnRules() {
        declare("spare", Protocol.GEMINI);
        agent.putArray("fallbackModels").add("spare/m").add("demo").add("anthropic/not-set-up");
        tools.add(
                tool("{'a':{'anyOf':[{'type':'integer'},{'type':'null'}]},'b':{'oneOf':[{'const':'x'},{'const':'y'}]},"
                        + "'c':{'type':['string','null']},'d':{'type':'object'}}"));
        assertThat(models().toolWarnings(request())).isEmpty();

        tools.set(0, tool("{'a':{'type':['string','number']}}"));
        assertThat(models().toolWarnings(request()))
                .extracting(ToolWarning::model)
                .containsExactly("spare/m");
    }

    @Test
    void aNameThatClaudeRefusesMovesFromTheSchemaToTheDescription() {
        speak(Protocol.ANTHROPIC);
        tools.add(
                tool(
                        "{'$filter':{'type':'string'},'top':{'type':'integer'}},'required':['$filter','top'],'additionalProperties':false"));

        JsonNode sent = nextRequest(Protocol.ANTHROPIC).at("/tools/0");

        assertThat(sent.path("input_schema"))
                .isEqualTo(json("{'type':'object','properties':{'top':{'type':'integer'}},'required':['top']}"));
        assertThat(sent.path("description").asText())
                .startsWith("Finds.")
                .endsWith(tools.get(0).parameters().toString());
    }

    private static ToolOffer tool(String properties) {
        return new ToolOffer("find", "Finds.", (ObjectNode) json("{'type':'object','properties':" + properties + "}"));
    }
}
