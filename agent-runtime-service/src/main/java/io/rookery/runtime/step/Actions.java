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

    /** Further down it could be a section of a quoted file, and before a parenthesis or a colon a Markdown link. */
    private static final Pattern NAME_AS_MARK = Pattern.compile("\\A\\s*+\\[([\\w-]++)](?![(:])");

    record Action(String name, String wish) {}

    private Actions() {}

    /** Small models take the mark for a blank, and begin with one of the names in its place: {@code [refund] order A7}. */
    static List<Action> in(String reply, List<String> names) {
        String text = NAME_AS_MARK
                .matcher(Fences.withoutThoughts(reply))
                .replaceFirst(mark -> names.stream().anyMatch(mark.group(1)::equalsIgnoreCase) ? "[Action] $1:" : "$0");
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
