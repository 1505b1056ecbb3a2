package io.rookery.projectfile.spec;

import com.fasterxml.jackson.annotation.JsonValue;
import io.rookery.contracts.identity.Caller;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A ceiling on what model calls may consume in a period. With neither {@code user} nor {@code agent} it is the project's.
 *
 * @param user a user's id, or {@link #EACH_USER}
 */
public record BudgetSpec(
        @Nullable String user,
        @Nullable String agent,
        Per per,
        @Nullable Long tokens,
        @Nullable BigDecimal cost) {
    public static final String EACH_USER = "*";

    /** Periods begin at midnight UTC. */
    public enum Per {
        DAY,
        MONTH;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        public Instant startAt(Instant now) {
            LocalDate today = LocalDate.ofInstant(now, ZoneOffset.UTC);
            return (this == DAY ? today : today.withDayOfMonth(1))
                    .atStartOfDay(ZoneOffset.UTC)
                    .toInstant();
        }

        public Instant endAt(Instant now) {
            return startAt(now)
                    .atOffset(ZoneOffset.UTC)
                    .plus(1, this == DAY ? ChronoUnit.DAYS : ChronoUnit.MONTHS)
                    .toInstant();
        }
    }

    /** That of the one user whom it names, if it does. */
    public @Nullable String principal() {
        return user == null || user.equals(EACH_USER) ? null : Caller.principalNamed(user);
    }

    /**
     * Those that hold for a principal. One that names the user takes the place of that for each user and the same period.
     * Tasks and evals are no user's.
     */
    public static List<BudgetSpec> holdingFor(String principal, List<BudgetSpec> all) {
        Set<Per> named = all.stream()
                .filter(budget -> principal.equals(budget.principal()))
                .map(BudgetSpec::per)
                .collect(Collectors.toSet());
        boolean isUser = !principal.equals(Caller.TASKS) && !principal.startsWith("eval:");
        return all.stream()
                .filter(budget -> budget.user() == null
                        || principal.equals(budget.principal())
                        || (isUser && budget.user().equals(EACH_USER) && !named.contains(budget.per())))
                .toList();
    }
}
