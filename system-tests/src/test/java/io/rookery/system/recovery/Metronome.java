package io.rookery.system.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.Await;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A cron trigger that ticks each second, and is kept by a given replica. */
final class Metronome {
    private static final String FILE = """
            agents: {a: {}}
            triggers: {%s: {cron: {schedule: "%s"}, input: "{tick.time}"}}""";
    private static final String YEARLY = "0 0 1 1 *";
    private static final String EACH_SECOND = "* * * * * *";

    private final ScriptedModel model = ScriptedModel.echoing();
    private final TestProject project;

    /** Returns when it has fired. {@code log} names the replica that is to keep it. */
    Metronome(Stack stack, String log) {
        project = TestProject.create(stack, model, "agents: {a: {}}");
        // A trigger's name decides which replica keeps it. Of thirty, some fall to each.
        project.save("agents: {a: {}}\ntriggers:"
                        + IntStream.range(0, 30)
                                .mapToObj(i -> "\n  t%d: {cron: {schedule: '%s'}, input: x}".formatted(i, YEARLY))
                                .collect(Collectors.joining()))
                .ok();
        Pattern kept = Pattern.compile("replica keeps the trigger (\\w+) of " + project.name());
        String name = Await.value("a trigger on " + log, () -> kept.matcher(stack.log(log)), Matcher::find)
                .group(1);
        project.save(FILE.formatted(name, EACH_SECOND)).ok();
        Await.until("the first tick", () -> !ticks().isEmpty());
    }

    void stopAfter(Instant time) {
        Await.until("a tick after " + time, () -> ticks().stream().anyMatch(time::isBefore));
        project.save("agents: {a: {}}").ok();
    }

    void assertOneRunForEachTickAround(Instant kill) {
        try (model) {
            Await.until(
                    "all its runs to complete",
                    () -> Set.copyOf(runs().findValuesAsText("status")).equals(Set.of("completed")));
            List<Instant> ticks = ticks();
            Instant first = ticks.get(0);
            assertThat(kill).isStrictlyBetween(first, ticks.get(ticks.size() - 1));
            assertThat(ticks)
                    .isEqualTo(IntStream.range(0, ticks.size())
                            .mapToObj(first::plusSeconds)
                            .toList());
        }
    }

    /** One for each run, oldest first. */
    private List<Instant> ticks() {
        return runs().findValuesAsText("title").stream()
                .map(Instant::parse)
                .sorted()
                .toList();
    }

    private JsonNode runs() {
        return project.admin().get("/runs?limit=1000").ok().json();
    }
}
