package io.rookery.projectfile.document;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.http.ProblemException;

/** What a document may grow to. Aliases and variables are charged at every use, so a small file cannot become a huge one. */
public final class Allowance {
    public static final int MAX_BYTES = 4 * 1024 * 1024;
    public static final int MAX_VALUES = 200_000;
    public static final int MAX_NESTING = 32;
    public static final int MAX_KEY_LENGTH = 255;

    private long values;
    private long characters;

    public void spendText(String text) {
        characters += text.length();
        if (characters > MAX_BYTES) {
            throw ProblemException.tooLarge(
                    "The file is larger than 4 MiB once its aliases and variables are filled in.");
        }
    }

    void spendKey(String key) {
        if (key.length() > MAX_KEY_LENGTH) {
            throw ProblemException.invalid(
                    "The key " + Faults.quote(key) + " is longer than " + MAX_KEY_LENGTH + " characters.");
        }
        spendText(key);
    }

    void spendValue(Place place) {
        if (++values > MAX_VALUES) {
            throw ProblemException.tooLarge(
                    "The file has more than " + MAX_VALUES + " values, counting what its aliases stand for.");
        }
        if (place.depth() > MAX_NESTING) {
            throw ProblemException.invalid("The file is nested more than " + MAX_NESTING + " deep, at "
                    + Faults.quote(place.toString()) + ".");
        }
    }

    /** Charges for another use of a value, and of all that is in it. */
    void spendAgain(JsonNode value, Place place) {
        spendValue(place);
        if (value.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                spendAgain(value.get(i), place.at(i));
            }
        } else if (value.isObject()) {
            value.forEachEntry((key, inner) -> {
                spendText(key);
                spendAgain(inner, place.at(key));
            });
        } else {
            spendText(value.asText());
        }
    }
}
