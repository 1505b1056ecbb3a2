package io.rookery.runtime.trigger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import org.junit.jupiter.api.Test;

class TemplateTest {
    private static final ObjectNode VALUES = (ObjectNode)
            json(
                    "{'value': {'n': 7, 'price': 0.10, 'lines': [{'sku': '{value.n}'}], 'note': null}, 'key': 'k', 'headers': {'a.b': 'c'}}");

    @Test
    void aLonePlaceholderKeepsItsTypeAndAValueIsNotFilledAgain() {
        JsonNode template = json(
                "{'n': '{value.n}', 'all': ['{value.note}', true], 'text': '{value.lines.0.sku} {key} {headers.a.b} {value.price} {other}'}");

        assertThat(Template.inputOf(template, VALUES))
                .isEqualTo(json("{'n': 7, 'all': [null, true], 'text': '{value.n} k c 0.10 {other}'}"));
    }

    @Test
    void aMissingFieldIsRefusedByName() {
        assertThatThrownBy(() -> Template.inputOf(json("'Line {value.lines.1.sku}'"), VALUES))
                .hasMessageContaining("{value.lines.1.sku}");
    }

    @Test
    void anIdIsMadeOfStringsAndWholeNumbers() {
        assertThat(Template.idOf("{key}-{value.n}", VALUES)).isEqualTo("k-7");
        assertThatThrownBy(() -> Template.idOf("{value.note}", VALUES))
                .hasMessageContaining("a string or a whole number");
    }

    @Test
    void aValueThatIsRepeatedPastTheLimitIsRefusedBeforeItIsWrittenOut() {
        ObjectNode values = Json.object().put("value", "x".repeat(100_000));

        assertThatThrownBy(() -> Template.inputOf(json("['{value}', '{value}', '{value}']"), values))
                .hasMessageContaining("256 KiB");
    }

    private static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"'), JsonNode.class);
    }
}
