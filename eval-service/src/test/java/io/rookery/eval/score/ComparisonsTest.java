package io.rookery.eval.score;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.eval.RouteStep;
import io.rookery.contracts.json.Json;
import io.rookery.eval.suite.Case;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonsTest {

    private static final List<RouteStep> ROUTE = List.of(
            new RouteStep(RouteStep.StepKind.AGENT, "desk", null),
            new RouteStep(RouteStep.StepKind.AGENT, "billing", null),
            new RouteStep(RouteStep.StepKind.TOOL, "look", "crm"),
            new RouteStep(RouteStep.StepKind.TOOL, "refund", "crm"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "Yes"              | " yes\\n"                          | 1
            "Yes"              | "Yes."                             | 0
            42                 | "42.0"                             | 1
            {"a": 1, "b": [2]} | "```json\\n{\\"b\\": [2], \\"a\\": 1}```" | 1
            {"a": 1}           | {"a": 1, "b": 2}                   | 0
            """)
    void exactOverlooksOnlySpelling(String expected, String output, double score) {
        assertThat(Comparisons.exact(json(expected), json(output)).value()).isEqualTo(score);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "desk > billing > look, crm.refund"          | 1
            ["desk", "billing", "refund"]                | 0.75
            ["billing", "desk", "look", "refund"]        | 0.75
            {"agents": ["desk", "billing"]}              | 1
            {"agents": ["desk", "billing"], "tools": []} | 0.5
            {"tools": ["look", "shop.refund"]}           | 0.5
            """)
    void aStepTooManyCostsAsMuchAsAMissingOne(String expected, double score) {
        assertThat(Trajectory.flawOf(json(expected))).isEmpty();
        assertThat(Trajectory.score(json(expected), ROUTE).value()).isEqualTo(score);
    }

    @Test
    void aCeilingOnAnUnknownCostIsAnError() {
        Case asked = Json.read("{\"input\": \"Hello\", \"maxCost\": 1}", Case.class);

        assertThat(Comparisons.overCeiling(asked, null, 1).orElseThrow().value())
                .isNull();
        assertThat(Comparisons.overCeiling(asked, BigDecimal.ONE, 1)).isEmpty();
    }

    private static JsonNode json(String text) {
        return Json.read(text, JsonNode.class);
    }
}
