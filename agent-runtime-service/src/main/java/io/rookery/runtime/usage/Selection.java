package io.rookery.runtime.usage;

import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.StorableText;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.Times;
import io.rookery.runtime.run.Viewer;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of the ledger that a filter matches and a caller may see: an editor all of the project's, others their own. */
record Selection(
        UUID project,
        OffsetDateTime since,
        OffsetDateTime until,
        String filters,
        List<Object> values,
        boolean isInDailySums) {
    private static final Period USUAL_RANGE = Period.ofDays(30);

    /** Fails with a 400 problem that names what is wrong with the filter. */
    static Selection of(Viewer viewer, UsageFilter filter) {
        OffsetDateTime until =
                filter.until == null ? OffsetDateTime.now(ZoneOffset.UTC) : Times.parse("until", filter.until);
        OffsetDateTime since = filter.since == null ? until.minus(USUAL_RANGE) : Times.parse("since", filter.since);
        return between(viewer.project(), since, until)
                .andText(
                        "owner",
                        viewer.caller().isEditor() ? null : viewer.caller().principal())
                .andText("owner", filter.user == null ? null : Caller.principalNamed(filter.user))
                .andText("agent", filter.agent)
                .andText("model", filter.model)
                .andId("session", filter.session)
                .andId("run", filter.run);
    }

    static Selection between(UUID project, OffsetDateTime since, OffsetDateTime until) {
        return new Selection(project, since, until, "", List.of(), true);
    }

    /** Over {@code model_calls}. */
    String condition() {
        return "project = ? and at >= ? and at < ?" + filters;
    }

    List<Object> arguments() {
        return Stream.concat(Stream.of(project, since, until), values.stream()).toList();
    }

    Selection and(String more, Object... moreValues) {
        return narrowed(false, more, moreValues);
    }

    private Selection narrowed(boolean inDailySums, String more, Object... moreValues) {
        return new Selection(
                project,
                since,
                until,
                filters + " and " + more,
                Stream.concat(values.stream(), Stream.of(moreValues)).toList(),
                isInDailySums && inDailySums);
    }

    Selection andText(String column, @Nullable String value) {
        return value == null ? this : narrowed(true, column + " = ?", StorableText.of(value));
    }

    private Selection andId(String column, @Nullable String value) {
        return value == null ? this : and(column + " = ?", Ids.parse(value, column));
    }
}
