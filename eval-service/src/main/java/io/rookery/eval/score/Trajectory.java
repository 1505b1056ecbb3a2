package io.rookery.eval.score;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.eval.RouteStep;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.json.Fences;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the way that a conversation took with the expected one. A step too many costs as much as a missing one. */
public final class Trajectory {

    private static final int MAX_STEPS = 200;
    private static final Map<String, RouteStep.StepKind> LISTS =
            Map.of("agents", RouteStep.StepKind.AGENT, "tools", RouteStep.StepKind.TOOL);

    private Trajectory() {}

    /** An agent that keeps the conversation from turn to turn is one step. */
    public static List<RouteStep> of(List<TurnReport> turns) {
        List<RouteStep> route = new ArrayList<>();
        RouteStep holder = null;
        for (TurnReport turn : turns) {
            List<RouteStep> steps = turn.route();
            route.addAll(!steps.isEmpty() && steps.get(0).equals(holder) ? steps.subList(1, steps.size()) : steps);
            holder = new RouteStep(RouteStep.StepKind.AGENT, turn.run().agent(), null);
        }
        return route;
    }

    static Optional<String> flawOf(JsonNode written) {
        JsonNode expected = Fences.parsed(written);
        boolean usable = expected.isObject()
                ? !expected.isEmpty()
                        && expected.propertyStream()
                                .allMatch(list -> LISTS.containsKey(list.getKey()) && isList(list.getValue()))
                : isList(expected) && !namesIn(expected).isEmpty();
        return usable
                ? Optional.empty()
                : Optional.of("Give up to " + MAX_STEPS
                        + " names of agents and tools in their order, or an object with the lists agents and tools.");
    }

    /** The names that are in the right order, as a share of the longer of the two ways. */
    public static Score score(JsonNode written, List<RouteStep> route) {
        JsonNode expected = Fences.parsed(written);
        double score = expected.isObject()
                ? expected.propertyStream()
                        .mapToDouble(list -> likeness(
                                namesIn(list.getValue()),
                                route.stream()
                                        .filter(step -> step.kind() == LISTS.get(list.getKey()))
                                        .toList()))
                        .average()
                        .orElseThrow()
                : likeness(namesIn(expected), route);
        String taken = route.stream().limit(MAX_STEPS).map(RouteStep::fullName).collect(Collectors.joining(" > "));
        return Score.of(score, score == 1 ? "" : "The way taken was " + taken + ".");
    }

    private static boolean isList(JsonNode value) {
        return (value.isTextual() || (value.isArray() && value.valueStream().allMatch(JsonNode::isTextual)))
                && namesIn(value).size() <= MAX_STEPS
                && namesIn(value).stream().allMatch(name -> name.matches("[\\w./:-]+"));
    }

    /** A spreadsheet's cell has them in one text. */
    private static List<String> namesIn(JsonNode list) {
        Stream<String> names = list.isArray()
                ? list.valueStream().map(JsonNode::asText)
                : Stream.of(list.asText().split("->|[>,;\n→]", -1));
        return names.map(String::strip).filter(name -> !name.isEmpty()).toList();
    }

    private static double likeness(List<String> names, List<RouteStep> steps) {
        // The longest common subsequence, one row at a time.
        int[] longest = new int[names.size() + 1];
        for (RouteStep step : steps) {
            int[] before = longest.clone();
            for (int i = 1; i <= names.size(); i++) {
                longest[i] = step.isCalled(names.get(i - 1)) ? before[i - 1] + 1 : Math.max(before[i], longest[i - 1]);
            }
        }
        int length = Math.max(names.size(), steps.size());
        return length == 0 ? 1 : (double) longest[names.size()] / length;
    }
}
