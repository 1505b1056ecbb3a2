package io.rookery.kit.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.Tags;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LabelsTest {
    private final Labels labels = new Labels(50);

    @Test
    void aProjectKeepsATenthOfTheNamesAndLeavesRoomForOthers() {
        assertThat(IntStream.range(0, 1000)
                        .mapToObj(tool -> labels.of("greedy", "tool", "t" + tool))
                        .distinct())
                .hasSize(6)
                .endsWith(Tags.of("project", "greedy", "tool", "other"));

        assertThat(labels.of("greedy", "tool", "t4")).isEqualTo(Tags.of("project", "greedy", "tool", "t4"));
        assertThat(labels.of("greedy", "agent", "t9")).isEqualTo(Tags.of("project", "greedy", "agent", "t9"));
        assertThat(labels.of("modest", "tool", "t9")).isEqualTo(Tags.of("project", "modest", "tool", "t9"));
    }

    @Test
    void anyNumberOfProjectsAndNamesMakesAtMostTwiceTheCapAndOne() {
        Set<Tags> seen = IntStream.range(0, 20_000)
                .parallel()
                .mapToObj(each -> labels.of("p" + each % 200, "model", "m" + each))
                .collect(Collectors.toSet());

        assertThat(seen).hasSize(101).contains(Tags.of("project", "other", "model", "other"));
    }

    @Test
    void aVeryLongNameIsNoLabel() {
        assertThat(labels.of("shop", "model", "m".repeat(121))).isEqualTo(Tags.of("project", "shop", "model", "other"));
    }
}
