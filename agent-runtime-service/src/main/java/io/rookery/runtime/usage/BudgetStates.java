package io.rookery.runtime.usage;

import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.usage.BudgetState;
import io.rookery.kit.database.Statement;
import io.rookery.projectfile.spec.BudgetSpec;
import io.rookery.runtime.run.Viewer;
import io.rookery.runtime.spend.Ledger;
import io.rookery.runtime.spend.OperatorBudgets;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells how much of each budget of the live revision is gone. */
@Singleton
class BudgetStates {
    private static final List<Parts.Key> PAYERS =
            List.of(Parts.Key.column("owner"), Parts.Key.column("agent"), Parts.Key.column("operator_pays"));

    private final Pool database;
    private final OperatorBudgets operator;

    BudgetStates(Pool database, OperatorBudgets operator) {
        this.operator = operator;
        this.database = database;
    }

    private record Sum(String user, String agent, boolean operatorPays, long tokens, BigDecimal cost) {}

    /** An editor sees all, with a line for each user who has spent under a budget for each user. Others see their own. */
    Uni<List<BudgetState>> of(Viewer viewer, List<BudgetSpec> budgets) {
        Instant now = Instant.now();
        return Multi.createFrom()
                .items(Stream.concat(budgets.stream(), operator.all().stream())
                        .map(BudgetSpec::per)
                        .distinct())
                .onItem()
                .transformToUniAndConcatenate(per -> sums(viewer, per.startAt(now), per.endAt(now))
                        .map(sums ->
                                states(viewer.caller(), within(per, budgets), within(per, operator.all()), sums, now)))
                .collect()
                .in(ArrayList<BudgetState>::new, List::addAll)
                .map(List::copyOf);
    }

    private static List<BudgetSpec> within(BudgetSpec.Per per, List<BudgetSpec> budgets) {
        return budgets.stream().filter(budget -> budget.per() == per).toList();
    }

    private Uni<List<Sum>> sums(Viewer viewer, Instant since, Instant until) {
        Selection all =
                Selection.between(viewer.project(), since.atOffset(ZoneOffset.UTC), until.atOffset(ZoneOffset.UTC));
        Selection calls = viewer.caller().isEditor()
                ? all
                : all.andText("owner", viewer.caller().principal());
        return Parts.of(calls, PAYERS)
                .run(
                        database,
                        "select owner, agent, operator_pays, sum(%s)::bigint, coalesce(sum(cost), 0) from parts group by 1, 2, 3"
                                .formatted(Ledger.TOKENS))
                .map(rows -> Statement.list(rows).stream()
                        .map(row -> new Sum(
                                row.getString(0),
                                row.getString(1),
                                row.getBoolean(2),
                                row.getLong(3),
                                row.getBigDecimal(4)))
                        .toList());
    }

    private static List<BudgetState> states(
            Caller caller, List<BudgetSpec> budgets, List<BudgetSpec> operators, List<Sum> sums, Instant now) {
        Map<String, List<Sum>> byUser =
                sums.stream().collect(Collectors.groupingBy(Sum::user, TreeMap::new, Collectors.toList()));
        if (caller.isEditor()) {
            budgets.stream()
                    .map(BudgetSpec::principal)
                    .filter(Objects::nonNull)
                    .forEach(named -> byUser.putIfAbsent(named, List.of()));
        } else {
            byUser.putIfAbsent(caller.principal(), List.of());
        }
        Stream<BudgetState> shared = budgets.stream()
                .filter(budget -> budget.user() == null && caller.isEditor())
                .map(budget -> state(
                        false,
                        budget,
                        null,
                        sums.stream()
                                .filter(sum ->
                                        budget.agent() == null || budget.agent().equals(sum.agent()))
                                .toList(),
                        now));
        Stream<BudgetState> personal = byUser.entrySet().stream()
                .flatMap(user -> BudgetSpec.holdingFor(user.getKey(), budgets).stream()
                        .filter(budget -> budget.user() != null)
                        .map(budget -> state(false, budget, user.getKey(), user.getValue(), now)));
        Stream<BudgetState> imposed = operators.stream()
                .filter(budget -> caller.isEditor())
                .map(budget -> state(
                        true,
                        budget,
                        null,
                        sums.stream().filter(Sum::operatorPays).toList(),
                        now));
        return Stream.of(imposed, shared, personal).flatMap(states -> states).toList();
    }

    private static BudgetState state(
            boolean operators, BudgetSpec budget, @Nullable String user, List<Sum> sums, Instant now) {
        return new BudgetState(
                operators,
                user,
                budget.agent(),
                budget.per().label(),
                budget.tokens(),
                budget.cost(),
                sums.stream().mapToLong(Sum::tokens).sum(),
                sums.stream().map(Sum::cost).reduce(BigDecimal.ZERO, BigDecimal::add),
                budget.per().endAt(now));
    }
}
