package io.rookery.eval.suite;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.eval.RecordedCall;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A conversation, and what is expected of its last reply. What it leaves out is its suite's.
 *
 * @param turns come before {@code input}, or stand in its place
 * @param user what {@code {user.x}} stands for
 * @param maxCost of all its turns
 * @param maxSeconds of its last turn
 * @param recordings answer in every turn, after the turn's own
 */
public record Case(
        @Nullable String name,
        @Nullable String agent,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Turn> turns,
        @Nullable JsonNode input,
        @Nullable ObjectNode context,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> user,
        @Nullable JsonNode expected,
        @Nullable Method method,
        @Nullable String rubric,
        @Nullable Double threshold,
        @Nullable BigDecimal maxCost,
        @Nullable Double maxSeconds,
        @Nullable Integer repeats,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RecordedCall> recordings) {

    public Case {
        input = input == null || input.isNull() ? null : input;
        expected = expected == null || expected.isNull() ? null : expected;
    }

    /** Every message in order, each with all that holds for it. Only the first goes to the case's agent. */
    public List<Turn> script() {
        List<Turn> all = new ArrayList<>(turns);
        if (input != null) {
            all.add(new Turn(input, null, null, List.of(), List.of()));
        }
        return IntStream.range(0, all.size())
                .mapToObj(index -> completed(all.get(index), index == 0 ? agent : null))
                .toList();
    }

    private Turn completed(Turn turn, @Nullable String addressee) {
        return new Turn(
                turn.input(),
                turn.agent() != null ? turn.agent() : addressee,
                turn.context() != null ? turn.context() : context,
                turn.history(),
                Stream.concat(turn.recordings().stream(), recordings.stream()).toList());
    }

    /** With the suite's settings, or else the defaults, for what it leaves out. */
    public Case within(Suite suite) {
        String standard = rubric != null ? rubric : suite.rubric();
        Method way = requireNonNullElse(
                method, requireNonNullElse(suite.method(), standard != null ? Method.JUDGE : Method.EXACT));
        return new Case(
                name,
                agent != null ? agent : suite.agent(),
                turns,
                input,
                context,
                user,
                expected,
                way,
                standard,
                requireNonNullElse(threshold, requireNonNullElse(suite.threshold(), way.defaultThreshold())),
                maxCost,
                maxSeconds,
                requireNonNullElse(repeats, requireNonNullElse(suite.repeats(), 1)),
                recordings);
    }

    /** Whether anything is expected of the reply itself. If not, only the ceilings count. */
    public boolean hasStandard() {
        return expected != null || (method == Method.JUDGE && rubric != null);
    }
}
