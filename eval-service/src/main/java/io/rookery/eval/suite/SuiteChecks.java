package io.rookery.eval.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.http.Fault;
import io.rookery.contracts.identity.Names;
import io.rookery.contracts.json.Json;
import io.rookery.eval.score.Comparisons;
import io.rookery.kit.run.RunOrders;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds what would keep a suite from running, so that it is said when the suite is saved. */
public final class SuiteChecks {

    public static final int MAX_CASES = 5_000;
    public static final int MAX_TRIES = 10_000;

    private static final int MAX_REPEATS = 10;
    private static final int MAX_CONCURRENCY = 64;
    private static final int MAX_NAME_LENGTH = 200;
    private static final int MAX_RUBRIC_LENGTH = 20_000;
    /** Leaves room for what a run's order adds. */
    private static final int MAX_TURN_BYTES = RunOrders.MAX_REQUEST_BYTES - 16 * 1024;

    private final List<Fault> faults = new ArrayList<>();
    private final UnaryOperator<String> place;

    private SuiteChecks(UnaryOperator<String> place) {
        this.place = place;
    }

    public static List<Fault> ofSettings(Suite suite) {
        SuiteChecks checks = new SuiteChecks(field -> field);
        checks.settings(suite);
        return checks.faults;
    }

    /** {@code place} says where a field of the case stands in its file. */
    public static List<Fault> ofCase(Case written, Suite suite, UnaryOperator<String> place) {
        SuiteChecks checks = new SuiteChecks(place);
        checks.conversation(written);
        if (checks.faults.isEmpty()) {
            checks.standard(written.within(suite));
        }
        checks.numbers(written);
        return checks.faults;
    }

    private void settings(Suite suite) {
        share("threshold", suite.threshold());
        share("alertDrop", suite.alertDrop());
        count("repeats", suite.repeats(), MAX_REPEATS);
        count("concurrency", suite.concurrency(), MAX_CONCURRENCY);
        text("agent", suite.agent(), MAX_NAME_LENGTH);
        text("description", suite.description(), MAX_RUBRIC_LENGTH);
        text("rubric", suite.rubric(), MAX_RUBRIC_LENGTH);
        model("judgeModel", suite.judgeModel());
        model("embeddingModel", suite.embeddingModel());
        require(
                "roles",
                suite.roles().size() <= 50 && suite.roles().stream().allMatch(Names::isWord),
                "Give up to 50 roles, each of 1 to 64 letters, digits, _ and -.");
        Suite.GateRules gate = suite.gate();
        if (gate != null) {
            require("gate", gate.minScore() != null || gate.maxDrop() != null, "Give minScore, maxDrop or both.");
            share("gate.minScore", gate.minScore());
            share("gate.maxDrop", gate.maxDrop());
        }
        Suite.Sampling online = suite.online();
        if (online != null) {
            require("online.sample", online.sample() != null, "Give the share of live runs to score, from 0 to 1.");
            share("online.sample", online.sample());
            text("online.rubric", online.rubric(), MAX_RUBRIC_LENGTH);
        }
    }

    private void numbers(Case written) {
        share("threshold", written.threshold());
        count("repeats", written.repeats(), MAX_REPEATS);
        text("name", written.name(), MAX_NAME_LENGTH);
        text("agent", written.agent(), MAX_NAME_LENGTH);
        text("rubric", written.rubric(), MAX_RUBRIC_LENGTH);
        require("maxCost", written.maxCost() == null || written.maxCost().signum() >= 0, "It must not be negative.");
        require(
                "maxSeconds",
                written.maxSeconds() == null || (written.maxSeconds() > 0 && written.maxSeconds() <= 3600),
                "It must be above 0, and 3600 at most.");
        // It travels in a header of each call between services.
        require(
                "user",
                !written.user().containsValue(null) && Json.bytes(written.user()).length <= 4096,
                "Its values must be texts, and 4 KiB in all at most.");
    }

    private void conversation(Case written) {
        if (written.turns().stream().anyMatch(Objects::isNull)) {
            require("turns", false, "One of them is empty.");
            return;
        }
        List<Turn> script = written.script();
        require("input", !script.isEmpty(), "The case has no input.");
        require(
                "turns",
                script.size() <= TurnReport.MAX_TURNS,
                "A case has at most " + TurnReport.MAX_TURNS + " turns.");
        for (int i = 0; i < Math.min(script.size(), TurnReport.MAX_TURNS); i++) {
            Turn turn = script.get(i);
            String field = i < written.turns().size() ? "turns[" + i + "]" : "input";
            require(field, isGiven(turn.input()), "The message is missing or empty.");
            require(
                    field,
                    turn.input() == null || Json.text(turn.input()).getBytes(UTF_8).length <= RunOrders.MAX_INPUT_BYTES,
                    "The message is larger than " + RunOrders.MAX_INPUT_BYTES / 1024 + " KiB.");
            require(field, RunOrders.isHistory(turn.history()), RunOrders.HISTORY_RULE);
            require(
                    field,
                    Json.bytes(turn).length <= MAX_TURN_BYTES,
                    "With its recordings it is larger than " + MAX_TURN_BYTES / 1024 + " KiB.");
            require(
                    "recordings",
                    turn.recordings().stream()
                            .allMatch(call -> call != null && call.tool() != null && call.result() != null),
                    "Each recording needs a tool and a result.");
        }
    }

    private void standard(Case whole) {
        Method method = requireNonNull(whole.method());
        JsonNode expected = whole.expected();
        if (expected != null) {
            Comparisons.flawOf(method, expected).ifPresent(flaw -> require("expected", false, flaw));
        } else {
            require(
                    "expected",
                    whole.hasStandard() || whole.maxCost() != null || whole.maxSeconds() != null,
                    method == Method.JUDGE
                            ? "The method judge needs a rubric, or an expected answer."
                            : "It is missing, and the method " + method.label() + " needs it.");
        }
    }

    private static boolean isGiven(@Nullable JsonNode value) {
        return value != null && !value.isNull() && !Json.text(value).isBlank();
    }

    private void share(String field, @Nullable Double value) {
        require(field, value == null || (value >= 0 && value <= 1), "It must be from 0 to 1: write 5% as 0.05.");
    }

    private void count(String field, @Nullable Integer value, int most) {
        require(field, value == null || (value >= 1 && value <= most), "It must be from 1 to " + most + ".");
    }

    private void text(String field, @Nullable String value, int longest) {
        require(
                field,
                value == null || (!value.isBlank() && value.length() <= longest),
                "It must have 1 to " + longest + " characters, or be left out.");
    }

    private void model(String field, @Nullable String value) {
        require(
                field,
                value == null || (value.matches("[\\w-]+/\\p{Graph}+") && value.length() <= MAX_NAME_LENGTH),
                "Write it as provider/model.");
    }

    private void require(String field, boolean holds, String otherwise) {
        if (!holds) {
            Fault fault = new Fault(place.apply(field), otherwise);
            if (!faults.contains(fault)) {
                faults.add(fault);
            }
        }
    }
}
