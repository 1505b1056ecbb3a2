package io.rookery.eval.casefile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rookery.eval.suite.Case;
import io.rookery.eval.suite.Suite;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SuiteFileTest {

    private static final String CLEAN = """
            {"input": "Is it 5, or 6?", "expected": "Café \\"Nord\\"\\nis open", "method": "semantic", "threshold": 0.8}
            {"input": "2 + 2", "expected": "4"}
            """;

    // The line endings are what is tested, and a text block would hide them.
    @SuppressWarnings("StringConcatToTextBlock")
    static Stream<String> sheets() {
        return Stream.of(
                """
                input,expected,method,threshold
                "Is it 5, or 6?","Café ""Nord""
                is open",semantic,0.8
                2 + 2,4,,
                """,
                "\uFEFFsep=;\r\nOur \"best\" cases;;\r\n;;\r\n Question ;Expected Output;METHOD;Threshold;;\r\n"
                        + "Is it 5, or 6?;\"Café \"\"Nord\"\"\r\nis open\";Semantic Similarity;0,8;;\r\n;;;\r\n\r\n2 + 2\u00A0;4\r\n",
                "Input\n\tThreshold\tInput\tNotes\tMethod\tExpected\r\t80%\tIs it 5, or 6?\tours\tSEMANTIC\t\"Café \"\"Nord\"\"\nis open\"\r"
                        + "\tThreshold\tInput\tNotes\tMethod\tExpected\r\t\t2 + 2\t\t\t4");
    }

    @ParameterizedTest
    @MethodSource("sheets")
    void aSheetAsPeopleSaveItGivesTheCleanCases(String sheet) {
        assertThat(read(sheet.getBytes(UTF_8), "text/csv")).isEqualTo(read(CLEAN.getBytes(UTF_8), "application/jsonl"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            application/jsonl | {"input": "a", "expected": "b", "repeats": 2.0, "threshold": 0.5}
            application/jsonl | {"input": "a", "expected": "b", "repeats": "2", "threshold": "0.5"}
            application/jsonl | {"input": "a", "expected": "b", "repeats": 2, "threshold": 0.5, "name": "", "maxCost": ""}
            application/jsonl | [~{"input": "a", "expected": "b",~"repeats": 2, "threshold": 0.5}~]
            application/jsonl | ```jsonl~{"input": "a", "expected": "b", "repeats": 2, "threshold": 0.5}~```~
            text/csv          | ```csv~input,expected,repeats,threshold~a,b,2,0.5~```
            text/csv          | input,expected,repeats,threshold~a,b^,2,0.5
            """)
    void whatExportsAndChatsAddIsNoPartOfACase(String type, String lines) {
        byte[] clean = "[{input: a, expected: b, repeats: 2, threshold: 0.5}]".getBytes(UTF_8);

        assertThat(read(lines.replace('~', '\n').replace('^', '\0').getBytes(UTF_8), type))
                .isEqualTo(read(clean, "application/yaml"));
    }

    @Test
    void aSheetOfOnlyHeadingsIsWarnedOf() {
        assertThat(SuiteFile.read("input,expected\n".getBytes(UTF_8), "text/csv")
                        .warnings())
                .singleElement()
                .asString()
                .contains("no cases");
    }

    @Test
    void yamlAndUnicodeTextGiveThemToo() {
        String yaml = """
                - {input: "Is it 5, or 6?", expected: "Café \\"Nord\\"\\nis open", method: Semantic, threshold: 0.80}
                - {input: 2 + 2, expected: "4"}
                """;
        assertThat(read(yaml.getBytes(UTF_8), "application/yaml"))
                .isEqualTo(read(CLEAN.getBytes(UTF_8), "application/jsonl"))
                .isEqualTo(read(sheets().findFirst().orElseThrow().getBytes(UTF_16), "text/csv"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text/csv | Title~~input,expected~a,b~~c      | row 6, expected: It is missing
            text/csv | input,expected~a,b, and c          | row 2: It has more cells
            text/csv | input,expected~"a~a",b~"c,d        | row 3: A quotation mark is not closed
            text/csv | input,expected,treshold~a,b,1      | Did you mean threshold?
            text/csv | input,expected,Expected~a,b,c      | Two columns stand for expected
            text/csv | input;maxSeconds~a;1,500           | row 2, maxSeconds: "1,500" can be read in two ways
            text/csv | input,expected,threshold~a,b,80    | row 2, threshold: It must be from 0 to 1
            text/csv | input,expected,method~a,b,fuzzy    | row 2: "method" must be one of: exact
            text/csv | a,b~c,d                            | No row names the columns
            application/jsonl | {"input": "a", "expected": "b"}~~{"input": | line 3: The JSON is broken
            application/jsonl | {"input": "a", "expected": "b", "repeats": 2.5} | must be a whole number
            application/yaml | [{input: a, expect: b}]    | cases[0]: Unknown field "expect"
            application/yaml | [{input: a, method: regex, expected: "(?=a)"}] | cases[0].expected: It is no RE2 pattern
            application/yaml | [{input: a, method: schema, expected: {type: thing}}] | no usable JSON Schema
            application/yaml | [{turns: [a, " "], expected: b}] | cases[0].turns[1]: The message is missing
            application/yaml | [{turns: [{input: a, history: [{role: system, text: b}]}], expected: c}] | needs a role
            application/yaml | [{input: a, method: judge}] | needs a rubric
            application/yaml | {gate: {maxDrop: 5}}       | gate.maxDrop: It must be from 0 to 1
            """)
    void whatCannotBeTakenIsNamedWithItsPlace(String type, String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('~', '\n').getBytes(UTF_8), type))
                .hasMessageContaining(message);
    }

    @Test
    void anotherEncodingAndTooManyCasesAreRefused() {
        assertThatThrownBy(() -> read("input,expected\nCafé,b".getBytes(ISO_8859_1), "text/csv"))
                .hasMessageContaining("UTF-8");
        assertThatThrownBy(() -> read(("input,expected\n" + "a,b\n".repeat(900_000)).getBytes(UTF_8), "text/csv"))
                .hasMessageContaining("at most 5000 cases");
    }

    private static List<Case> read(byte[] file, String type) {
        return SuiteFile.read(file, type).replacing(Suite.EMPTY).cases();
    }
}
