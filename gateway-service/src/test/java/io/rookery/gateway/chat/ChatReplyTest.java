package io.rookery.gateway.chat;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.contracts.run.Usage;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChatReplyTest {
    private static final UUID ID = new UUID(0, 1);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            APPROVAL    | A call of refund waits for approval by you.
            INTERRUPTED | A call of refund was interrupted, and waits for you to decide whether it is made again.
            REVIEW      | A plan waits for review by you: Go on?
            """)
    void aRequestThatNoMessageCanAnswerIsToldWithItsIds(PersonRequest.Kind kind, String sentence) {
        assertThat(notice(kind)).startsWith(sentence + " (request " + ID + ")\nFurther messages wait until run " + ID);
    }

    @Test
    void aQuestionStandsAloneWhateverElseWaits() {
        assertThat(notice(PersonRequest.Kind.APPROVAL, PersonRequest.Kind.QUESTION))
                .isEqualTo("Go on?");
    }

    private static String notice(PersonRequest.Kind... kinds) {
        List<PersonRequest> requests = Stream.of(kinds)
                .map(kind -> new PersonRequest(
                        ID,
                        kind,
                        ID,
                        "ann",
                        "desk",
                        "Go on?",
                        List.of(),
                        "crm",
                        "refund",
                        null,
                        null,
                        List.of(),
                        Instant.EPOCH,
                        Instant.EPOCH))
                .toList();
        return ChatReply.notice(new Run(
                ID,
                ID,
                "desk",
                "",
                1,
                RunStatus.WAITING,
                null,
                Usage.NONE,
                requests,
                null,
                null,
                Instant.EPOCH,
                null,
                null));
    }
}
