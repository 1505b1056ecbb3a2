package io.rookery.runtime.guardrail.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.runtime.model.TextListener;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random texts in random chunks. However a text is split, a stream gets only a beginning of it as screened whole. */
class StreamPropertyTest {
    private static final int SEEDS = 8000;
    private static final List<String> GUARDED = List.of(
            "ann@example.org",
            "+44 20 7946 0958",
            "(555) 010-4477",
            "4111 1111 1111 1111",
            "4111-1111-1111-1111",
            "DE89 3704 0044 0532 0130 00",
            "GB82 WEST 1234 5698 7654 32",
            "078 05 1120",
            "192.0.2.17",
            "2001:db8::42",
            "project falcon",
            "\uD83E\uDD85 nest");
    private static final List<String> PLAIN = List.of(
            " ",
            " ",
            " ",
            "\n",
            ", ",
            ".",
            "-",
            "(",
            ")",
            "+",
            "@",
            ":",
            "1",
            "42",
            "555",
            "word",
            "project",
            "de",
            "é",
            "日本",
            "\uD83E\uDD85",
            "\"");
    private static final String WORDS = "['project falcon', 'falconry', '\uD83E\uDD85 nest']";

    private final Heard heard = new Heard();

    private static final class Heard implements TextListener {
        final StringBuilder text = new StringBuilder();

        @Override
        public void text(String chunk) {
            text.append(chunk);
        }

        @Override
        public void attemptFailed() {
            text.setLength(0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"redact", "block"})
    void nothingThatIsCaughtReachesTheStream(String action) {
        List<Screen> screens = screens(action);
        List<Screen> masking = screens("redact");
        int streamedEarly = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            int choice = seed % screens.size();
            String text = textOf(random);
            String masked = masking.get(choice).text(text, new Hits());
            heard.attemptFailed();
            ScreenedText stream = new ScreenedText(screens.get(choice), false, heard);
            if (random.nextInt(4) == 0) {
                feed(stream, textOf(random), random);
                stream.attemptFailed();
            }

            feed(stream, text, random);

            streamedEarly += heard.text.isEmpty() ? 0 : 1;
            assertThat(masked).as("seed %d: %s", seed, text).startsWith(heard.text.toString());
            if (action.equals("redact")) {
                stream.finish(masked);
                assertThat(heard.text).as("seed %d", seed).hasToString(masked);
            } else {
                assertThat(heard.text.toString()).as("seed %d", seed).doesNotContain("[");
            }
        }
        assertThat(streamedEarly).as("holding everything back would pass too").isGreaterThan(SEEDS / 4);
    }

    @Test
    void aGuardedTextIsMaskedWhereverItIsSplit() {
        Screen screen = screens("redact").get(0);
        for (String guarded : GUARDED) {
            String text = "It is " + guarded + ", you know.\n";
            for (int at = 1; at < text.length(); at++) {
                heard.attemptFailed();
                ScreenedText stream = new ScreenedText(screen, false, heard);

                stream.text(text.substring(0, at));
                stream.text(text.substring(at));

                assertThat(heard.text).matches("It is \\[[A-Z]+], you know\\.\n");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'check': 'regex', 'action': 'block', 'patterns': ['BEGIN(?s:.*)END']}",
                "{'check': 'injection', 'action': 'redact'}",
                "{'check': 'length', 'action': 'block', 'maxWords': 100}"
            })
    void aCheckWithNoBoundedWindowHoldsBackTheWholeMessage(String guardrail) {
        ScreenedText stream = new ScreenedText(Guardrails.screen(guardrail), false, heard);

        stream.text("Quite harmless.\n");
        assertThat(heard.text).isEmpty();
        stream.finish("Quite harmless.\n");

        assertThat(heard.text).hasToString("Quite harmless.\n");
    }

    private static List<Screen> screens(String action) {
        String blocklist = "{'check': 'blocklist', 'action': '" + action + "', 'words': " + WORDS + "}";
        String personal = "{'check': 'personalData', 'action': '" + action + "', 'kinds': [%s]}";
        return List.of(
                Guardrails.screen(personal.formatted(""), blocklist),
                Guardrails.screen(personal.formatted("")),
                Guardrails.screen(personal.formatted("'email', 'phone', 'card', 'ssn', 'ip'")),
                Guardrails.screen(blocklist));
    }

    private static String textOf(Random random) {
        StringBuilder text = new StringBuilder();
        for (int pieces = 1 + random.nextInt(30); pieces > 0; pieces--) {
            List<String> kind = random.nextInt(6) == 0 ? GUARDED : PLAIN;
            String piece = kind.get(random.nextInt(kind.size()));
            // Parts of guarded texts make near misses, and matches that were not planned.
            text.append(random.nextInt(5) == 0 ? piece.substring(random.nextInt(piece.length())) : piece);
        }
        return text.toString();
    }

    private static void feed(ScreenedText stream, String text, Random random) {
        int longest = 1 + random.nextInt(12);
        int at = 0;
        while (at < text.length()) {
            int end = Math.min(text.length(), at + 1 + random.nextInt(longest));
            stream.text(text.substring(at, end));
            at = end;
        }
    }
}
