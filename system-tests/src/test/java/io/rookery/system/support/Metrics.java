package io.rookery.system.support;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One scrape of Prometheus's text format. */
public record Metrics(List<Sample> samples) {
    private static final Pattern LINE = Pattern.compile("(\\w+)(?:\\{(.*)})? (\\S+)");
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"([^\"]*)\"");

    public record Sample(String name, Map<String, String> labels, double value) {}

    public static Metrics ofGateway(Stack stack) {
        return parse(stack.admin().get("/q/metrics").ok().body());
    }

    public static Metrics parse(String text) {
        return new Metrics(text.lines()
                .map(LINE::matcher)
                .filter(line -> line.matches())
                .map(line -> new Sample(
                        line.group(1),
                        labelsOf(requireNonNullElse(line.group(2), "")),
                        Double.parseDouble(line.group(3))))
                .toList());
    }

    /** The series of a selector such as {@code name{label="value"}}. Matchers other than {@code =} are ignored. */
    public List<Sample> select(String selector) {
        String name = selector.split("\\{", 2)[0];
        Map<String, String> wanted = labelsOf(selector);
        return samples.stream()
                .filter(sample ->
                        sample.name().equals(name) && sample.labels().entrySet().containsAll(wanted.entrySet()))
                .toList();
    }

    /** NaN if there is no such series, so that an absent one is never taken for 0. */
    public double sum(String selector) {
        return select(selector).stream()
                .mapToDouble(Sample::value)
                .reduce(Double::sum)
                .orElse(Double.NaN);
    }

    private static Map<String, String> labelsOf(String text) {
        return LABEL.matcher(text)
                .results()
                .collect(Collectors.toMap((MatchResult label) -> label.group(1), label -> label.group(2)));
    }
}
