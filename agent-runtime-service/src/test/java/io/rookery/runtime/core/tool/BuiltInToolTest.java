package io.rookery.runtime.core.tool;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.json.Json;
import io.rookery.projectfile.spec.ToolReference;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.tool.BuiltInTools;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuiltInToolTest {
    private static final Instant NOW = Instant.parse("2026-03-14T23:26:53Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.1 + 0.2                 | 0.3
            17.5 / 100 * 2400         | 420
            2 + 3 * 4 - (1 - 2)       | 15
            -2 ^ 2                    | -4
            2 ** 3 ^ 2                | 512
            2 ^ -2                    | 0.25
            1 / 3 * 3                 | 1
            17 % 5                    | 2
            17.5% of 2400             | 420
            90 / 10 % OF (20 + 30)    | 18
            123456789012 * 1000000007 | 123456789876197523084
            SQRT(16) + round(2.5)     | 7
            1e3 × .5                  | 500
            10 ^ 100                  | 1E+100
            """)
    void theCalculatorWorksInDecimal(String expression, String value) {
        assertThat(call("calculator", "expression", expression)).isEqualTo(new Outcome.Result(value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 / 0     | divides by zero
            9 ^ 9 ^ 9 | too large
            9 ^ 9999  | beyond 1e1000
            (1 + 2    | not closed
            2 +       | ends where a number should be
            1,000 + 1 | "," does not belong
            exit(1)   | "exit" does not belong
            sqrt(-1)  | negative
            8*5% + 3  | 15% of 80
            """)
    void theCalculatorSaysWhatIsWrong(String expression, String cause) {
        Outcome outcome = call("calculator", "expression", expression);

        assertThat(outcome.isError()).isTrue();
        assertThat(outcome.text()).contains(cause);
    }

    @Test
    void theCalculatorRefusesDeepNesting() {
        assertThat(call("calculator", "expression", "(".repeat(900) + "1").text())
                .contains("nested more than 100");
    }

    @Test
    void theTimeIsToldInTheZoneAskedFor() {
        assertThat(call("current_time", "timezone", "").text()).isEqualTo("2026-03-14T23:26:53Z (Saturday, UTC)");
        assertThat(call("current_time", "timezone", "Asia/Tokyo").text())
                .isEqualTo("2026-03-15T08:26:53+09:00 (Sunday, Asia/Tokyo)");
        assertThat(call("current_time", "timezone", "Atlantis").isError()).isTrue();
    }

    @Test
    void theProjectFileOffersExactlyTheseTools() {
        assertThat(BuiltInTools.names()).containsExactlyInAnyOrderElementsOf(ToolReference.BUILT_INS);
    }

    private static Outcome call(String tool, String argument, String value) {
        return BuiltInTool.named(tool).call(Json.object().put(argument, value), NOW);
    }
}
