package io.rookery.eval.suite;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.eval.RouteStep;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.eval.score.Trajectory;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Makes a case of a real run: its conversation so far, its tools' results, and its answer as the expected one.
 *
 * @param method left out, {@code semantic} for a text and {@code exact} for any other answer
 */
public record CaseFromRun(
        @Schema(required = true) @Nullable String run,
        @Nullable Method method,
        @Nullable String name) {

    Case of(List<TurnReport> reports) {
        TurnReport last = reports.get(reports.size() - 1);
        JsonNode output = last.answer();
        if (output == null) {
            throw new ProblemException(409, "not_completed", "The run has given no answer to expect.");
        }
        List<TurnReport> answered =
                reports.stream().filter(report -> report.answer() != null).toList();
        Method way = requireNonNullElse(method, output.isTextual() ? Method.SEMANTIC : Method.EXACT);
        return new Case(
                requireNonNullElse(name, last.run().title()),
                // Not the suite's, which is where its other cases begin.
                answered.get(0).route().get(0).name(),
                answered.stream().map(CaseFromRun::turnOf).toList(),
                null,
                null,
                last.caller().persona(),
                way == Method.TRAJECTORY
                        ? Json.MAPPER.valueToTree(Trajectory.of(answered).stream()
                                .map(RouteStep::fullName)
                                .toList())
                        : output,
                way,
                null,
                null,
                null,
                null,
                null,
                List.of());
    }

    public static Turn turnOf(TurnReport report) {
        return new Turn(
                report.input(),
                report.agent(),
                report.context().isEmpty() ? null : report.context(),
                report.history(),
                report.calls());
    }
}
