package io.rookery.contracts.eval;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of one case.
 *
 * @param number its place in the suite, from 1
 * @param input that of its last turn
 * @param score the mean of its tries; null while one is pending, or if one has met an error
 * @param output with {@code reason}, that of its worst try
 * @param tries those that have ended
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record CaseResult(
        int number,
        @Nullable String name,
        JsonNode input,
        @Nullable JsonNode expected,
        String method,
        double threshold,
        CaseStatus status,
        @Nullable Double score,
        boolean passed,
        @Nullable JsonNode output,
        String reason,
        List<CaseTry> tries) {

    public enum CaseStatus {
        @JsonProperty("pending")
        PENDING,
        @JsonProperty("passed")
        PASSED,
        @JsonProperty("failed")
        FAILED,
        /** It could not be scored. */
        @JsonProperty("error")
        ERROR
    }
}
