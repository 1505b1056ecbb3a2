package io.rookery.eval.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.eval.CaseResult;
import io.rookery.contracts.eval.CaseTry;
import io.rookery.eval.suite.Suite;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConclusionTest {

    @ParameterizedTest
    @CsvSource({
        "0.8, , 0.8, 0, 1, 0, true",
        "0.8, , 0.7999, 0, 0, 0, false",
        "0, , 1, 1, 1, 0, false",
        "0, , , 0, 1, 0, false",
        ", 0.1, 0.7, 0, 0.8, 0, true",
        ", 0.1, 0.6999, 0, 0.8, 0, false",
        ", 0.1, 1, 0, 0.5, 1, false",
        ", 0.1, 0, 0, 0, 0, false",
        "0.5, , 1, 0, , 3, true"
    })
    void aGateOpensOnlyOnWhatIsKnown(
            Double minScore,
            Double maxDrop,
            Double score,
            int errors,
            Double baseline,
            int baselineErrors,
            boolean opens) {
        Conclusion.Finding finding = Conclusion.ofGate(
                new Suite.GateRules(minScore, maxDrop), tally(score, errors), tally(baseline, baselineErrors));

        assertThat(finding.pass()).as(finding.reason()).isEqualTo(opens);
    }

    @Test
    void repeatsAreAveragedAndOneErrorLeavesNoScore() {
        Tally.Subject subject = new Tally.Subject(1, null, TextNode.valueOf("Hello"), null, "judge", 0.6);

        assertThat(Tally.resultOf(subject, List.of(tried(1.0), tried(0.2)), 2))
                .extracting(CaseResult::score, CaseResult::passed, CaseResult::reason)
                .containsExactly(0.6, true, "0.2");
        assertThat(Tally.resultOf(subject, List.of(tried(1.0), tried(null)), 2).status())
                .isEqualTo(CaseResult.CaseStatus.ERROR);
        assertThat(Tally.resultOf(subject, List.of(tried(1.0)), 2).status()).isEqualTo(CaseResult.CaseStatus.PENDING);
    }

    private static Tally tally(Double score, int errors) {
        return new Tally(score, null, 0, 0, errors, null);
    }

    private static CaseTry tried(Double score) {
        return new CaseTry(score, String.valueOf(score), null, null, List.of(), List.of(), null, null);
    }
}
