package io.rookery.projectfile.check;

import static io.rookery.projectfile.check.Reading.errors;
import static io.rookery.projectfile.check.Reading.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TriggerChecksTest {
    private static final String FILE = "agents: {desk: {}, away: {enabled: false}}\ntriggers: {t: %s}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {input: x}                                                       | ""              | exactly one of cron, webhook and kafka
            {webhook: {secret: s}, kafka: {topic: a}}                        | ""              | exactly one of
            {cron: {schedule: '0 7 * * *'}}                                  | .input          | needs an input
            {cron: {schedule: '0 7 * *'}, input: x}                          | .cron.schedule  | five fields
            {cron: {schedule: '61 7 * * *'}, input: x}                       | .cron.schedule  | 61
            {cron: {schedule: '*/0 * * * *'}, input: x}                      | .cron.schedule  | not a cron expression
            {cron: {schedule: '5-1 * * * *'}, input: x}                      | .cron.schedule  | not a cron expression
            {cron: {schedule: '0 0 L * ?'}, input: x}                        | .cron.schedule  | not a cron expression
            {cron: {schedule: ', / - * *'}, input: x}                        | .cron.schedule  | not a cron expression
            {cron: {schedule: '0 0 30 2 *'}, input: x}                       | .cron.schedule  | never fire
            {cron: {schedule: '0 7 * * *', timeZone: Europe/Berln}, input: x} | .cron.timeZone | Europe/Berlin
            {cron: {schedule: '0 7 * * *'}, input: '{value}'}                | .input          | has {tick.time} and {tick.date}
            {webhook: {secret: s}, input: {a: ['{key}']}}                    | .input.a[0]     | has no value here
            {webhook: {secret: s, format: text}, input: '{value.a}'}         | .input          | has no value here
            {webhook: {secret: s}, input: '{user.id}'}                       | .input          | has no value here
            {webhook: {secret: s}, input: {value.a}}                         | .input          | in quotes
            {webhook: {secret: s}, input: '${secret:KEY}'}                   | .input          | A secret may be used only
            {webhook: {secret: s}, agent: dsk}                               | .agent          | Did you mean
            {webhook: {secret: s}, agent: away}                              | .agent          | is disabled
            {kafka: {topic: a, id: order}}                                   | .kafka.id       | Every record would have this id
            {kafka: {topic: a b}}                                            | .kafka.topic    | letters, digits
            {kafka: {topic: a}, results: {topic: a}}                         | .results.topic  | without end: t > t
            {kafka: {topic: a}, results: {mailbox: 'task:kafka'}}            | .results.mailbox | a user's id
            {kafka: {topic: a}, results: {webhook: {url: here, secret: s}}}  | .results.webhook.url | begins with http
            """)
    void aMistakeIsNamedWithItsPlace(String trigger, String place, String words) {
        assertThat(errors(FILE.formatted(trigger)))
                .hasSize(1)
                .extractingByKey("triggers.t" + place)
                .asString()
                .contains(words);
    }

    @Test
    void resultsMayFeedAnotherTriggerButNotInACircle() {
        String chain = "{kafka: {topic: a}, results: {topic: b}}, u: {kafka: {topic: b}, results: {topic: %s}}";

        assertThat(warnings(FILE.formatted(chain.formatted("c")))).isEmpty();
        assertThat(errors(FILE.formatted(chain.formatted("a")))).containsOnlyKeys("triggers.u.results.topic");
    }

    @Test
    void bracesThatAreNoPlaceholderGetAWarning() {
        assertThat(warnings(FILE.formatted("{webhook: {secret: '${secret:KEY}'}, input: 'Order {body.id}'}")))
                .containsExactly(Map.entry(
                        "triggers.t.input", "{body.id} stays as text. This trigger has {value}, {value.field}."));
    }
}
