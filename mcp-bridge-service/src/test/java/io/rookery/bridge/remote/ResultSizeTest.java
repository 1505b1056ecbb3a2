package io.rookery.bridge.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultSizeTest {
    @Test
    void aResultAtTheLimitIsWhole() {
        String text = "x".repeat(ResultSize.MAX_BYTES);

        assertThat(ResultSize.bounded(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "ab", "abc"})
    void aCutSplitsNoCharacter(String start) {
        String cut = ResultSize.bounded(start + "🐦".repeat(100_000));

        assertThat(cut.getBytes(UTF_8).length).isBetween(ResultSize.MAX_BYTES - 3, ResultSize.MAX_BYTES);
        assertThat(cut).contains("🐦\n[The result was cut here: it has " + (400_000 + start.length()) + " bytes");
    }
}
