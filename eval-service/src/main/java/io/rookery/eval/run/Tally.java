package io.rookery.eval.run;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.eval.CaseResult;
import io.rookery.contracts.eval.CaseTry;
import io.rookery.contracts.json.Json;
import io.rookery.eval.score.Costs;
import io.rookery.eval.score.Score;
import io.rookery.eval.work.Trial;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sums of an eval run's cases. See {@link EvalRun}. */
record Tally(
        @Nullable Double score,
        @Nullable Double passRate,
        int passed,
        int failed,
        int errors,
        @Nullable BigDecimal cost) {

    static final Tally NOTHING = new Tally(null, null, 0, 0, 0, null);

    /** What the tries of one case share. */
    record Subject(
            int number,
            @Nullable String name,
            JsonNode input,
            @Nullable JsonNode expected,
            String method,
            double threshold) {}

    static List<CaseResult> casesOf(List<Trial.Kept> trials) {
        Map<String, List<Trial.Kept>> bySubject = trials.stream()
                .collect(Collectors.groupingBy(Trial.Kept::subject, LinkedHashMap::new, Collectors.toList()));
        return bySubject.entrySet().stream()
                .map(each -> resultOf(
                        Json.read(each.getKey(), Subject.class),
                        each.getValue().stream()
                                .flatMap(trial -> Stream.ofNullable(trial.result()))
                                .map(result -> Json.read(result, CaseTry.class))
                                .toList(),
                        each.getValue().size()))
                .toList();
    }

    static CaseResult resultOf(Subject subject, List<CaseTry> tries, int planned) {
        Optional<CaseTry> worst =
                tries.stream().min(Comparator.comparing(each -> requireNonNullElse(each.score(), -1.0)));
        Double score = tries.size() < planned || worst.orElseThrow().score() == null
                ? null
                : meanOf(tries.stream().map(CaseTry::score));
        CaseResult.CaseStatus status = tries.size() < planned
                ? CaseResult.CaseStatus.PENDING
                : score == null
                        ? CaseResult.CaseStatus.ERROR
                        : score >= subject.threshold() ? CaseResult.CaseStatus.PASSED : CaseResult.CaseStatus.FAILED;
        return new CaseResult(
                subject.number(),
                subject.name(),
                subject.input(),
                subject.expected(),
                subject.method(),
                subject.threshold(),
                status,
                score,
                status == CaseResult.CaseStatus.PASSED,
                worst.map(CaseTry::output).orElse(null),
                worst.map(CaseTry::reason).orElse(""),
                tries);
    }

    static Tally of(List<CaseResult> cases) {
        int passed = count(cases, CaseResult.CaseStatus.PASSED);
        int failed = count(cases, CaseResult.CaseStatus.FAILED);
        int errors = count(cases, CaseResult.CaseStatus.ERROR);
        int ended = passed + failed + errors;
        return new Tally(
                meanOf(cases.stream().map(CaseResult::score)),
                ended == 0 ? null : Score.rounded((double) passed / ended),
                passed,
                failed,
                errors,
                Costs.sum(cases.stream().flatMap(each -> each.tries().stream()).map(CaseTry::cost)));
    }

    private static @Nullable Double meanOf(Stream<@Nullable Double> scores) {
        java.util.OptionalDouble mean =
                scores.filter(Objects::nonNull).mapToDouble(Double::doubleValue).average();
        return mean.isPresent() ? Score.rounded(mean.getAsDouble()) : null;
    }

    private static int count(List<CaseResult> cases, CaseResult.CaseStatus status) {
        return (int) cases.stream().filter(each -> each.status() == status).count();
    }
}
