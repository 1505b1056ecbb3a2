package io.rookery.runtime.core.people;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.tool.InputNeed;
import io.rookery.contracts.tool.InputReply;
import io.rookery.contracts.tool.InputReply.Response;
import io.rookery.runtime.core.frame.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterviewTest {
    private static final Outcome SILENCE = new Outcome.Failure("timed_out", "Nobody answered in time.");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"type": "boolean"}                                        | YES!          | true
            {"type": "boolean"}                                        | n             | false
            {"type": "boolean"}                                        | perhaps       |
            {"type": "integer", "maximum": 10}                         | 7             | 7
            {"type": "integer", "maximum": 10}                         | 11            |
            {"type": "integer"}                                        | 7.5           |
            {"type": "number"}                                         | -0.50         | -0.50
            {"type": "number"}                                         | 1,500         |
            {"type": "string", "maxLength": 2}                         | 🐦🐦          | "🐦🐦"
            {"type": "string", "minLength": 3}                         | ab            |
            {"type": "string", "enum": ["a", "b"], "enumNames": ["One", "Two"]} | two  | "b"
            {"type": "string", "oneOf": [{"const": "x1", "title": "Red"}]} | X1        | "x1"
            {"type": "string", "enum": ["a"]}                          | c             |
            {"type": "array", "items": {"enum": ["a", "b", "c"]}}      | c, A          | ["c","a"]
            {"type": "array", "maxItems": 1, "items": {"enum": ["a", "b"]}} | a, b     |
            """)
    void wordsBecomeAValueOnlyIfTheyFit(String schema, String words, String value) {
        assertThat(new FormField("field", Json.read(schema, JsonNode.class), true)
                        .read(words)
                        .map(JsonNode::toString))
                .isEqualTo(Optional.ofNullable(value));
    }

    @Test
    void eachFieldIsAskedInTurnAndAgainIfItsAnswerDoesNotFit() {
        InputNeed.Ask form = form("""
                {"required": ["seats"], "properties": {
                  "seats": {"type": "integer", "title": "Seats", "maximum": 9},
                  "meal": {"type": "string", "enum": ["fish", "rice"], "default": "rice"}}}""");

        assertThat(next(form).text()).isEqualTo("crm asks: Book?\nSeats");
        assertThat(next(form, "many").text()).endsWith("Answer with a whole number, at most 9.");
        assertThat(next(form, "many", "2").options()).containsExactly("fish", "rice", "Skip");
        assertThat(response(form, "many", "2", "skip").content()).hasToString("{\"meal\":\"rice\",\"seats\":2}");
        assertThat(response(form, "many", "lots", "all")).isEqualTo(Response.UNANSWERED);
    }

    @Test
    void aFormWithoutFieldsIsAYesOrNo() {
        assertThat(next(form("{}")).options()).containsExactly("Yes", "No");
        assertThat(response(form("{}"), "Yes")).isEqualTo(new Response(InputReply.Action.ACCEPT, Json.object()));
        assertThat(response(form("{}"), "No")).isEqualTo(Response.DECLINED);
    }

    @Test
    void aUserWhoHasGoneIsAskedNothingMore() {
        Interview interview = new Interview("crm", List.of(SILENCE));

        assertThat(List.of(interview.about(form("{}")), interview.about(form("{}"))))
                .containsOnly(new Interview.Done(Response.UNANSWERED));
    }

    @Test
    void aDoorThatHasOnlyWordsCanDeclineALink() {
        InputNeed.Ask link =
                new InputNeed.Ask("c", InputNeed.Mode.CONNECTION, "Connect", null, "https://rookery.example/c");

        assertThat(response(link, "No.")).isEqualTo(Response.DECLINED);
        assertThat(response(link, "KQTM-WXPB").words()).isEqualTo("KQTM-WXPB");
    }

    private static InputNeed.Ask form(String schema) {
        return new InputNeed.Ask("form", InputNeed.Mode.FORM, "Book?", Json.read(schema, ObjectNode.class), null);
    }

    private static Interview.Next next(InputNeed.Ask ask, String... answers) {
        return (Interview.Next) after(answers).about(ask);
    }

    private static Response response(InputNeed.Ask ask, String... answers) {
        return ((Interview.Done) after(answers).about(ask)).response();
    }

    private static Interview after(String... answers) {
        return new Interview(
                "crm",
                Stream.of(answers)
                        .<Outcome>map(words -> new Outcome.Response("ann", new Answer(null, null, words, null)))
                        .toList());
    }
}
