package io.rookery.runtime.step;

import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.json.Fences;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the actions in a brain's prose, in the many ways that models write {@code [Action] name: wish}. */
final class Actions {
    private static final String NAME = "[\\s*:`\"']*+([\\w-]++)";
    private static final String DRESSING = "[ \\t*`\"'\\]]*+";

    /** Within a sentence the mark may only be spoken of, so there it needs the colon too. */
    private static final Pattern MARK = Pattern.compile(
            "(?im)^[ \\t*_>#`\\d.)-]*+\\[action[]:]" + NAME + DRESSING + ":?+|\\[action]" + NAME + DRESSING + ":");

    /** Not a Markdown link. */
    private static final Pattern NAME_AS_MARK = Pattern.compile("(?m)^[ \\t]*+\\[([\\w-]++)](?!\\():?+");

    record Action(String name, String wish) {}

    private Actions() {}

    /** Small models take the mark for a blank, and fill it in: {@code [refund] order A7}. */
    static List<Action> in(String reply, List<String> names) {
        return in(NAME_AS_MARK
                .matcher(reply)
                .replaceAll(mark -> names.stream().anyMatch(mark.group(1)::equalsIgnoreCase) ? "[Action] $1:" : "$0"));
    }

    static List<Action> in(String reply) {
        String text = Fences.withoutThoughts(reply);
        List<MatchResult> marks = MARK.matcher(text).results().toList();
        List<Action> actions = new ArrayList<>();
        for (int i = 0; i < marks.size(); i++) {
            MatchResult mark = marks.get(i);
            String wish = text.substring(
                    mark.end(), i + 1 < marks.size() ? marks.get(i + 1).start() : text.length());
            actions.add(new Action(
                    requireNonNullElse(mark.group(1), mark.group(2)),
                    wish.replaceFirst("^\\*+", "").strip()));
        }
        return actions;
    }
}
