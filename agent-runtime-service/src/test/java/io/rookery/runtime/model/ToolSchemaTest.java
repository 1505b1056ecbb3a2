package io.rookery.runtime.model;

import static io.rookery.runtime.model.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.model.schema.Losses;
import io.rookery.runtime.model.schema.PortableSchema;
import io.rookery.runtime.model.schema.SchemaSubset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolSchemaTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'anyOf':[{'type':'integer'},{'type':'null'}],'default':1} | {'type':'integer','nullable':true}
            {'type':['null','string','number']}                        | {'type':'string','nullable':true}
            {'type':'array'}                                           | {'type':'array','items':{'type':'string'}}
            {'oneOf':[{'const':'a'},{'const':'b'}]}                    | {'type':'string','enum':['a','b']}
            {'type':'integer','enum':[1,2]}                            | {'type':'integer','description':'One of [1, 2].'}
            {'type':'string','format':'uri','examples':['x']}          | {'type':'string'}
            {'type':'object','additionalProperties':true,'required':['x']} | {'type':'object'}
            true                                                       | {'type':'string'}
            """)
    void theNarrowFormGivesEveryValueOneType(String original, String expected) {
        assertThat(narrow(json("{'properties':{'x':" + original + "}}")).at("/properties/x"))
                .isEqualTo(json(expected));
    }

    @Test
    void thePortableFormKeepsConstraintsAndLeavesTheOriginalAlone() {
        String original = """
                {'$schema':'urn:draft','additionalProperties':false,'properties':{
                  '$ref':{'type':['string','null'],'default':{'$ref':'data'}},'list':{'type':'array'}}}""";
        JsonNode schema = json(original);

        assertThat(PortableSchema.of(schema)).isEqualTo(json("""
                {'type':'object','additionalProperties':false,'properties':{
                  '$ref':{'type':['string','null'],'default':{'$ref':'data'}},'list':{'type':'array','items':{}}}}"""));
        assertThat(schema).isEqualTo(json(original));
    }

    @Test
    void alternativesAtTheTopBecomeOneObject() {
        JsonNode schema = json("""
                {'allOf':[{'properties':{'id':{'type':'string'}},'required':['id']}],
                 'oneOf':[{'properties':{'kind':{'const':'a'}},'required':['kind']},{'properties':{'kind':{'const':'b'}}}]}""");

        assertThat(narrow(schema)).isEqualTo(json("""
                {'type':'object','required':['id'],
                 'properties':{'id':{'type':'string'},'kind':{'type':'string','enum':['a','b']}}}"""));
    }

    @Test
    void aRecursiveReferenceIsInlinedToALimitAndAnOutsideOneIsNotFollowed() {
        JsonNode schema = json("""
                {'properties':{'tree':{'$ref':'#/$defs/Node'},'far':{'$ref':'urn:elsewhere'}},
                 '$defs':{'Node':{'type':'object','properties':{'next':{'$ref':'#/$defs/Node'}}}}}""");

        assertThat(PortableSchema.of(schema).path("properties")).isEqualTo(json("""
                {'far':{},'tree':{'type':'object','properties':{
                  'next':{'type':'object','properties':{'next':{'type':'object'}}}}}}"""));
    }

    @Test
    void referencesThatMultiplyStaySmall() {
        ObjectNode schema = Json.object().put("$ref", "#/$defs/d0");
        for (int level = 0; level < 12; level++) {
            for (int field = 0; field < 10; field++) {
                schema.withObject("/$defs/d" + level + "/properties/f" + field).put("$ref", "#/$defs/d" + (level + 1));
            }
        }

        assertThat(PortableSchema.of(schema).toString()).doesNotContain("$ref").hasSizeLessThan(100_000);
    }

    private static ObjectNode narrow(JsonNode schema) {
        return SchemaSubset.ONE_TYPE.narrow(PortableSchema.of(schema), new Losses());
    }
}
