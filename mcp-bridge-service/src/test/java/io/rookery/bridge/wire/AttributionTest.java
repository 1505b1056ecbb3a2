package io.rookery.bridge.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.bridge.remote.Rpc;
import io.rookery.contracts.json.Json;
import org.junit.jupiter.api.Test;

class AttributionTest {
    private static final JsonNode A = TextNode.valueOf("a");
    private static final JsonNode B = TextNode.valueOf("b");
    private static final Rpc FIRST = Rpc.request("1", "elicitation/create", Json.object());
    private static final Rpc SECOND = Rpc.request("2", "elicitation/create", Json.object());

    private final Attribution attribution = new Attribution();

    @Test
    void aCallThatWaitsForAnAnswerIsNotTakenToAskAgain() {
        attribution.began(A);
        assertThat(attribution.asked(FIRST)).containsExactly(new Attribution.Placed(FIRST, A));
        attribution.began(B);
        assertThat(attribution.asked(SECOND)).containsExactly(new Attribution.Placed(SECOND, B));

        attribution.answered(FIRST.id());

        assertThat(attribution.asked(FIRST)).containsExactly(new Attribution.Placed(FIRST, A));
    }

    @Test
    void aQuestionWaitsUntilTheOtherCallsHaveEnded() {
        attribution.began(A);
        attribution.began(B);

        assertThat(attribution.asked(FIRST)).isEmpty();
        attribution.began(TextNode.valueOf("later"));
        assertThat(attribution.ended(B)).containsExactly(new Attribution.Placed(FIRST, A));
    }

    @Test
    void questionsThatCannotBeToldApartGoToNoCall() {
        attribution.began(A);
        attribution.began(B);
        attribution.asked(FIRST);

        assertThat(attribution.asked(SECOND))
                .containsExactly(new Attribution.Placed(FIRST, null), new Attribution.Placed(SECOND, null));
    }
}
