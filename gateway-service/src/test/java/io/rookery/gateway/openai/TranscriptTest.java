package io.rookery.gateway.openai;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.run.MessageId;
import io.rookery.contracts.run.RunEvent;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class TranscriptTest {
    private static final UUID RUN = UUID.randomUUID();

    private final Transcript transcript = new Transcript();

    @Test
    void aCompletedMessageAddsWhatWasNotStreamedAndTheNextIsAParagraph() {
        assertThat(List.of(delta(1, 1, "Let "), completed(1, 1, "Let me see"), completed(2, 1, ""), delta(3, 1, "Yes")))
                .containsExactly("Let ", "me see", "", "\n\nYes");
    }

    @Test
    void aSecondAttemptIsSilentWhileItRepeatsTheFirst() {
        assertThat(List.of(
                        delta(1, 1, "Hello"), delta(1, 2, "Hel"), delta(1, 2, "lo, "), completed(1, 2, "Hello, Ann")))
                .containsExactly("Hello", "", ", ", "Ann");
    }

    @Test
    void aSecondAttemptThatDiffersFollowsWhole() {
        assertThat(List.of(delta(1, 1, "Hello"), delta(1, 2, "He"), delta(1, 2, "y"), completed(1, 2, "Hey you")))
                .containsExactly("Hello", "", "\n\nHey", " you");
    }

    @Test
    void nestedAgentsAreNotHeard() {
        assertThat(transcript.take(
                        new RunEvent.MessageCompleted(RUN, List.of("a", "b"), "b", new MessageId(1, 1), "Facts")))
                .isEmpty();
    }

    private String delta(int step, int attempt, String text) {
        return transcript.take(new RunEvent.MessageDelta(RUN, List.of(), "a", new MessageId(step, attempt), 0, text));
    }

    private String completed(int step, int attempt, String text) {
        return transcript.take(new RunEvent.MessageCompleted(RUN, List.of(), "a", new MessageId(step, attempt), text));
    }
}
