package io.rookery.contracts.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TraceParentTest {
    private static final String TRACE = "0123456789abcdef0123456789abcdef";
    private static final String SPAN = "fedcba9876543210";

    @Test
    void aHeaderIsReadAndWrittenAgain() {
        assertThat(TraceParent.parse("00-" + TRACE + "-" + SPAN + "-03")).isEqualTo(new TraceParent(TRACE, SPAN, true));
        assertThat(TraceParent.parse("07-" + TRACE + "-" + SPAN + "-02-later").header())
                .isEqualTo("00-" + TRACE + "-" + SPAN + "-00");
    }

    @Test
    void whatTheStandardForbidsIsNoParent() {
        assertThat(List.of(
                        "",
                        "00-" + TRACE + "-" + SPAN,
                        "00-" + TRACE + "-" + SPAN + "-01-more",
                        "ff-" + TRACE + "-" + SPAN + "-01",
                        "00-" + "0".repeat(32) + "-" + SPAN + "-01",
                        "00-" + TRACE + "-" + "0".repeat(16) + "-01",
                        "00-" + TRACE + "-FEDCBA9876543210-01"))
                .allSatisfy(header -> assertThat(TraceParent.parse(header)).isNull());
    }
}
