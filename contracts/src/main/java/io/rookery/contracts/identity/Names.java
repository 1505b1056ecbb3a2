package io.rookery.contracts.identity;

import io.rookery.contracts.json.StorableText;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rule for names that come from outside and decide who somebody is: subjects and groups. */
public final class Names {
    public static final int MAX_LENGTH = 255;

    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    private Names() {}

    /** Whether it can name a role or an attribute. */
    public static boolean isWord(@Nullable String name) {
        return name != null && WORD.matcher(name).matches();
    }

    /** Text that storing would alter could make two names one. */
    public static boolean isUsable(String name) {
        return !name.isBlank()
                && name.length() <= MAX_LENGTH
                && name.chars().noneMatch(Character::isISOControl)
                && StorableText.of(name).equals(name);
    }
}
