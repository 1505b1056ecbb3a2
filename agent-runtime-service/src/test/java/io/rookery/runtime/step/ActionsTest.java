package io.rookery.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActionsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "[Action] look: 5",
                "1. [Action] look: 5",
                "`[Action] look`: 5",
                "I will look. [Action] look: 5",
                "[Action] \"look\": 5",
                "[Action]\nlook: 5",
                "[Action: look] 5",
                "[look] 5",
                "<think>Hm</think>\n[look] 5",
                "- **[action] look:** 5",
                "<think>\n[Action] pay: no\n</think>\n[Action] look 5"
            })
    void anActionIsFoundHoweverItIsDressed(String reply) {
        assertThat(Actions.in(reply, List.of("Look"))).containsExactly(new Actions.Action("look", "5"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<think>\n[Action] look: maybe\nno</think>\nHello",
                "No [Action] is needed here.",
                "[1] A source",
                "[look](https://example.com) is a link",
                "[look]: https://example.com",
                "```ini\n[look]\nat = 5\n```",
                "[Actions] look: 5"
            })
    void oneThatIsOnlyThoughtOrSpokenOfIsNot(String reply) {
        assertThat(Actions.in(reply, List.of("look"))).isEmpty();
    }
}
